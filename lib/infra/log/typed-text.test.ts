import { expect, test } from 'vitest';
import { newToken } from '../crypto/digest';
import { maskTypedText } from './typed-text';

test.each([
  ['Copy of aB3dE6gH9jK2mN5p.', 'Copy of [id].'],
  ['Copy of abcdefghijklmnop', 'Copy of [id]'],
  ['id_aB3dE6gH9jK2mN5p, %2FaB3dE6gH9jK2mN5p', 'id_[id], %[id]'],
  ['见aB3dE6gH9jK2mN5p。', '见[id]。'],
  ['paste.test/r/aB3dE6gH9jK2mN5p', 'paste.test/r/[id]'],
  ['See https://paste.test/aB3dE6gH#key now', 'See https://paste.test/[path] now'],
  ['HTTP://me:hunter2@evil.test:8080?to=x', 'HTTP://evil.test:8080/[path]'],
  ['Ban Zm9v-YmFy_Zm9vYmFy-Zm9', 'Ban [id]'],
  [
    'From 203.0.113.9:443, 10.0.0.1/8 and http://127.0.0.2',
    'From [ip]:443, [ip]/8 and http://[ip]',
  ],
  ['From [2001:db8::7]:443 and ip:2001:db8:1:2:3:4:5:6', 'From [[ip]]:443 and ip[ip]'],
  ['From ::ffff:203.0.113.9', 'From ::ffff:[ip]'],
  ['Reported by jane.doe@posteo.de', 'Reported by [email]'],
  ['It has password=x7Kq9Zr2Wv', 'It has password=[secret]'],
])('masks %s', (typed, logged) => {
  expect(maskTypedText(typed)).toBe(logged);
});

test('masks any token, wherever its hyphens fall', () => {
  for (let made = 0; made < 500; made++)
    expect(maskTypedText(`Leaked ${newToken()}.`)).toMatch(/^Leaked \[(id|secret)]/);
});

test.each([
  'Phishing, reported at 12:30:45 on 2027-01-05 as DMCA-2027-001234',
  'Urheberrechtsverletzung in std::vector, not-safe-for-work-content',
  'alice: link 0a1b2c3d',
  String.raw`It's "spam" \ спам 垃圾 🙂`,
])('leaves %s', (typed) => {
  expect(maskTypedText(typed)).toBe(typed);
});
