import { describe, expect, test } from 'vitest';
import { randomText } from '@/tests/support/scan-samples';
import { MAX_CREDENTIALS, MAX_PLACEHOLDERS } from '../limits';
import { MASKED_AT } from './levels';
import { applyEdits, Masker } from './masker';

const TOKEN = `ghp_${randomText(36)}`;

function masked(text, masker = new Masker(MASKED_AT.personal)) {
  masker.reserve(text);
  return applyEdits(text, masker.editsOf(text));
}

/** Each value to mask is between ⟦ and ⟧. */
function expectMasked(word, marked) {
  const result = masked(marked.replace(/[⟦⟧]/g, ''));
  expect(result.replace(/-\d+>/g, '>')).toBe(marked.replace(/⟦.*?⟧/g, `<${word}>`));
  expect(masked(result)).toBe(result);
}

const lines = (text) => text.trim().split(/\n\s*/);
const { raw } = String;

describe('personal data', () => {
  test.each([
    ...lines(raw`
      from ⟦203.0.113.9⟧:443, ⟦10.0.0.7⟧/24 and ⟦8.8.8.8⟧.
      ⟦10.0.0.1⟧-⟦10.0.0.9⟧ ⟦1.1.1.1⟧-⟦1.1.1.9⟧ root@⟦198.51.100.4⟧ http://⟦198.51.100.4⟧/x
      IP ⟦198.51.100.4⟧.51234 > ⟦10.1.2.3⟧.443: Flags
      db/⟦198.51.100.4⟧:5432 ip.addr==⟦198.51.100.4⟧ server=⟦198.51.100.4⟧ node-⟦10.2.3.4⟧.log
      "a\n⟦203.0.113.9⟧" ip%3D⟦203.0.113.9⟧ 来自⟦203.0.113.9⟧的 ::ffff:⟦203.0.113.9⟧
      [⟦2001:db8::1⟧]:443 ⟦fe80::1⟧%eth0 addr:⟦fd12:3456::a⟧/64 ⟦2001:db8::⟧/32 ⟦2a00:1450::200e⟧: ok
      /⟦2001:db8:0:0:0:0:0:1⟧:8080 ⟦2001:DB8::1⟧:54321 ⟦2001:db8::1⟧.443`),
    '\x1b[01;31m\x1b[K⟦203.0.113.9⟧\x1b[m \\u001b[32m⟦2001:db8::1⟧\\u001b[0m',
  ])('masks the addresses in %j', (text) => expectMasked('ip', text));

  test.each([
    ...lines(raw`
      Sam <⟦sam@example.org⟧>, '⟦first.last+tag@mail.example.co.uk⟧'. ⟦o'brien@example.ie⟧
      +⟦sam@example.org⟧ mailto:⟦sam@example.org⟧ user=⟦josé@bücher.de⟧ ⟦12@163.com⟧
      "to:\n⟦sam@example.org⟧" \u003c⟦sam@example.org⟧\u003e 请联系⟦sam@example.org⟧谢谢
      https://a.test/?to=⟦sam@example.org⟧&next=x%3D⟦sam%2Bx%40example.org⟧
      smtp://⟦sam@example.org⟧:word@mail.test`),
    '\x1b[32m⟦sam@example.org⟧\x1b[0m',
  ])('masks the emails in %j', (text) => expectMasked('email', text));

  test.each([
    ...lines(raw`
      /home/⟦sam⟧/x /Users/⟦sam.lee⟧ PATH=/bin:/home/⟦sam⟧/bin in /home/⟦sam⟧. ‘/home/⟦иван⟧’
      cc -I/home/⟦sam⟧/include file:///home/⟦sam⟧/a ../../home/⟦sam⟧ /var/home/⟦sam⟧ "\/home\/⟦sam⟧\/x"
      C:\Users\⟦sam⟧\x c:\users\⟦tom⟧ "C:\\Users\\⟦nick⟧\\x" C:/Users/⟦sam⟧/x /mnt/c/Users/⟦sam⟧
      C:\Users\⟦Sam Lee⟧\x C:\Users\⟦sam lee⟧\x C:\Users\⟦Jan van der Berg⟧\x C:\Users\⟦Sam O'Brien⟧>
      file:///c%3A/Users/⟦Sam%20Lee⟧/x /c/Users/⟦Sam\ Lee⟧/x C:\Users\⟦SAMLEE~1⟧\x C:\Users\⟦山田⟧\x
      C:\Users\⟦sam⟧ is not in src\x, or /home/⟦sam⟧ and/or /home/⟦sam⟧にあります
      "at\n/home/⟦sam⟧" \\wsl$\Ubuntu\home\⟦sam⟧\x C:\Documents and Settings\⟦Sam⟧\x`),
    '\x1b[1m/home/⟦sam⟧\x1b[0m/x /home/\x1b[31m⟦sam⟧\x1b[0m',
  ])('masks the home folders in %j', (text) => expectMasked('user', text));

  test.each(
    lines(raw`
      127.0.0.1 127.0.1.1 0.0.0.0 ::1 :: [::]:80 255.255.255.0 0.0.0.255 224.0.0.251 10.0.0.0/8 ff02::1
      Version: 2.14.7.03 Version=4.0.30.1 "version": "10.2.3.4" v1.2.3.4 v8: '11.3.244.8' AssemblyVersion("1.2.3.4")
      Chrome/120.0.0.0 Edg/119.0.21.4 opencv==4.8.1.78 lib-1.2.3.4.jar libz.so.1.2.3.4 5.15.90.1-microsoft
      1.2.3 1.3.6.1.4.1.311 999.1.1.1 1.2.3.256 10.0.19041.1 31.12.2024.1
      12:34:56 [30/Dec/2026:07:29:44 +0000] 2024:01:02:10:11:12 fc:aa:14:2b:9c:0d 20:00:00:25:b5:00:00:0f
      std::vector<int> a::b dead::beef Face::add items[1::2] items[2000::2] fe80::/10 2020::added
      git@github.com:a/b.git pkg@1.2.3 @scope/pkg@1.0.0-rc.beta icon@2x.png checkout@v4.1.x getty@tty1.service
      postgres://app:word@db.internal/x ssh://deploy@host.example.org chacha20-poly1305@openssh.com
      this@Main.finish render@bundle.js:12 x@y.dot(z) @app.route sam@laptop:~$
      /home/runner/work /Users/Shared C:\Users\Public\x C:\Users\All Users\x /home/$USER C:\Users\%USERNAME%
      src/home/index ./home/feed https://a.test/home/about /api/Users/12 /users/12 "GET /home/feed" /home/index.html`),
  )('leaves %j', (text) => expect(masked(text)).toBe(text));

  test('gives one placeholder to every spelling of a value, and counts each', () => {
    const masker = new Masker(MASKED_AT.personal);
    const text = raw`10.0.0.1 10.0.0.2 10.0.0.1 2001:db8::1 2001:0DB8:0:0:0:0:0:1 A@b.org a%40B.org /home/sam C:\Users\Sam`;
    expect(masked(text, masker)).toBe(
      raw`<ip-1> <ip-2> <ip-1> <ip-3> <ip-3> <email-1> <email-1> /home/<user-1> C:\Users\<user-1>`,
    );
    expect(masker.counts).toEqual({ 'IP address': 5, 'Email address': 2, 'Home folder': 2 });
  });

  test('keeps clear of the placeholders that are there', () => {
    expect(masked('10.0.0.1 <ip-1> <ip-4> a@b.org')).toBe('<ip-5> <ip-1> <ip-4> <email-1>');
  });

  test('masks values past the limit without a number', () => {
    const emails = Array.from({ length: MAX_PLACEHOLDERS + 1 }, (_, at) => `a${at}@b.org`);
    const result = masked(`${emails.join(' ')} a0@b.org`);
    expect(result.slice(-32)).toBe(`<email-${MAX_PLACEHOLDERS}> <email> <email-1>`);
  });

  // Quadratic time would need far longer than the limit on a test.
  test.each(['1.', '2001:', 'a@', 'a.', '@a-', '/home/', 'C:\\Users\\A ', '\\', '\x1b['])(
    'gets through 300 KB of %j',
    (piece) => expect(masked(piece.repeat(300_000 / piece.length))).not.toContain('[REDACTED]'),
  );
});

test.each([
  ['secrets', 'https://sam:[REDACTED]@10.0.0.1/ sam@example.org'],
  ['personal', `https://sam:${TOKEN}@<ip-1>/ <email-1>`],
  ['all', 'https://sam:[REDACTED]@<ip-1>/ <email-1>'],
])('the level %s masks only its own', (level, expected) => {
  const text = `https://sam:${TOKEN}@10.0.0.1/ sam@example.org`;
  expect(masked(text, new Masker(MASKED_AT[level]))).toBe(expected);
});

test.each([
  ['postgres://app:§@10.0.0.5/db', 'postgres://app:§@<ip-1>/db'],
  ['smtp://sam@corp.net:§@mail.corp.net', 'smtp://<email-1>:§@mail.corp.net'],
])('a password is still found once the personal data of %s is masked', (given, expected) => {
  const password = randomText(14);
  const result = masked(given.replace('§', password));
  expect(result).toBe(expected.replace('§', password));
  const masker = new Masker(MASKED_AT.secrets);
  expect(masked(result, masker)).toBe(expected.replace('§', '[REDACTED]'));
  expect(masker.counts).toEqual({ 'Password in a URL': 1 });
});

test('a password and its host are not an email address', () => {
  const url = (password) => `jdbc:oracle:thin:scott/${password}@db.corp.net:1521`;
  expect(masked(url(randomText(14)), new Masker(MASKED_AT.all))).toBe(url('[REDACTED]'));
});

test('masks more secrets than a warning lists', () => {
  const [masker, count] = [new Masker(MASKED_AT.secrets), MAX_CREDENTIALS + 50];
  expect(masked(`${TOKEN}\n`.repeat(count), masker)).toBe('[REDACTED]\n'.repeat(count));
  expect(masker.counts).toEqual({ 'GitHub token': count });
});
