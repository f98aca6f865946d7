import { expect, test } from 'vitest';
import { encodePasswordHeader } from '../api/password-header';
import { typedPassword } from './typed-password';

test('an empty field is no password', () => {
  expect(typedPassword('')).toBeNull();
});

test.each(['plain', ' two  words ', '\ttab\t', '\u00a0voilà\u00a0'])(
  '%j is what a header would make of it',
  (typed) => {
    const header = new Headers({ password: encodePasswordHeader(typed) }).get('password');
    expect(typedPassword(typed)).toBe(Buffer.from(header, 'latin1').toString());
  },
);

test.each([
  [' \t ', /only spaces/],
  ['鍵'.repeat(342), /longer than 1024 bytes/],
  ['a\nb', /control character/],
])('a password that no reader could send is refused (%#)', (typed, reason) => {
  expect(() => typedPassword(typed)).toThrow(reason);
});
