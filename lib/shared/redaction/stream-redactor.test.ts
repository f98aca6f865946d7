import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomText } from '@/tests/support/scan-samples';
import { MASKED_AT } from './levels';
import { Masker } from './masker';
import { redactFiles } from './redact-files';
import { StreamRedactor } from './stream-redactor';

const TOKEN = `ghp_${randomText(36)}`;
const KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  .privateKey.export({ type: 'sec1', format: 'pem' })
  .trim();
const [HEADER, FIRST_LINE] = KEY.split('\n');

const PIECES = [
  ...[TOKEN, KEY, KEY.replaceAll('\n', '\r\n#5 '), KEY.replaceAll('\n', '\\n'), HEADER],
  `${HEADER}\n${FIRST_LINE}\n`,
  `postgres://app:${randomText(14)}@10.0.0.1/x`,
  `aws_secret_access_key = ${randomText(40)}`,
  `- name: DB_PASSWORD\n  value: ${randomText(20)}`,
  ...['203.0.113.9', 'Version: 1.2.3.4', '2001:db8::1', 'josé@example.org', '/home/иван/x'],
  ...['C:\\Users\\Jan van der Berg\\x', 'C:\\Documents and Settings\\Sam Lee', '\x1b[32m'],
  ...[' ', ' ', '\n', '\n', '\r', '\r\n', '😀', 'word', '.5', 'so on '.repeat(150)],
];
/** Only what comes after these shows that they are secrets. */
const NAMED_LATER = [
  `\n${randomText(40, undefined, 7)}\nAKIA${randomText(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')}\n`,
  `\ndata:\n  a: ${randomText(24, undefined, 8)}\n  b: ${randomText(24)}\nkind: Secret\n`,
];
const DAMAGE = [[0xff], [0xe2, 0x82]];

test.each([
  ['utf8', 'utf-8', [...PIECES, ...NAMED_LATER, ...DAMAGE], false],
  ['utf8', 'utf-8', [...PIECES, ...DAMAGE], true],
  ['utf16le', 'utf-16le', PIECES, true],
])('masks %s as if it were whole, however it is cut (%#)', (encoding, charset, pieces, pauses) => {
  const cut = fc.tuple(
    fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 400 })),
    fc.boolean(),
  );
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }),
    fc.array(cut, { minLength: 1 }),
    fc.constantFrom('secrets', 'personal', 'all'),
    async (chosen, cuts, level) => {
      const bytes = Buffer.concat(['ok ', ...chosen].map((piece) => Buffer.from(piece, encoding)));
      const [masker, stream] = [new Masker(MASKED_AT[level]), new StreamRedactor(level)];
      const [whole] = await redactFiles([{ bytes, charset }], masker);
      const out = [];
      for (let at = 0, turn = 0; at < bytes.length; turn++) {
        const [length, isPause] = cuts[turn % cuts.length];
        out.push(stream.push(bytes.subarray(at, (at += length))));
        if (pauses && isPause) out.push(stream.flush());
      }
      const spelt = (result) => Buffer.from(result).toString('latin1');
      expect(spelt(Buffer.concat([...out, stream.end()]))).toBe(spelt(whole.bytes));
      expect(stream.counts).toEqual(masker.counts);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 100 });
});

function streamOf(level, options) {
  const stream = new StreamRedactor(level, options);
  const text = (bytes) => Buffer.from(bytes).toString();
  return {
    push: (more) => text(stream.push(Buffer.from(more))),
    flush: () => text(stream.flush()),
    end: () => text(stream.end()),
  };
}

test('lets out whole lines at once, and whole words in a pause', () => {
  const { push, flush, end } = streamOf('all');
  expect(push('from 10.0.0.1\n 40%\rasking 10.0.')).toBe('from <ip-1>\n 40%\r');
  expect(flush()).toBe('asking ');
  expect(push('0.2 Continue? ') + flush()).toBe('<ip-2> Continue? ');
  expect(push(`y\n${KEY.slice(0, -40)}`) + flush()).toBe('y\n');
  expect(push(`${KEY.slice(-40)}\nsam@example.org`)).toBe('[REDACTED]\n');
  expect(end()).toBe('<email-1>');
});

test('renumbers a placeholder that it has given to another value', () => {
  expect(streamOf('all').push('<ip-2> 10.0.0.1 <ip-3> <ip-2>\n')).toBe(
    '<ip-2> <ip-3> <ip-4> <ip-2>\n',
  );
});

test.each(['x', `${HEADER}\n`, 'data:\n x: y\n'])(
  'holds back a bounded part of endless %j',
  (piece) => {
    const { push } = streamOf('all');
    const chunk = piece.repeat(20_000 / piece.length);
    for (let turn = 0, held = 0; turn < 20; turn++) {
      held += chunk.length - push(chunk).length;
      expect(held).toBeLessThan(54_000);
    }
  },
);

test.each(['none', 'personal', 'all'])(
  'at the level %s, reports the secrets that it leaves',
  (level) => {
    const seen = [];
    const { push, end } = streamOf(level, { onSecret: (secret) => seen.push(secret) });
    const text = `10%\r20%\n${KEY}\nthen ${TOKEN}`;
    const passed = text.match(/[^]{1,7}/g).map(push);
    if (level === 'none') expect(passed.join('')).toBe(text);
    expect((passed.join('') + end()).includes(TOKEN)).toBe(level !== 'all');
    const left = [
      { kind: 'Private key', line: 2 },
      { kind: 'GitHub token', line: KEY.split('\n').length + 2 },
    ];
    expect(seen).toEqual(level === 'all' ? [] : left);
  },
);
