import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pino from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { EICAR } from '@/tests/support/scan-samples';
import { readRuleFiles, versionOf } from './rule-files';
import { createScanner } from './scanner';
import { keywordsOf } from './worker/keywords';

const rule = (name, text, meta = '') =>
  `rule ${name} {\n${meta && `meta:\n${meta}\n`}strings: $a = "${text}" ascii wide\ncondition: $a }\n`;
const ENDLESS = `rule endless { strings: $a = "spin"
  condition: $a and for all i in (0..filesize * 1000000000000) : (i >= 0) }`;

function folderOf(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-rules-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

async function open(options) {
  const events = [];
  const write = (line) => events.push(JSON.parse(line).reason ?? 'start');
  const scanner = await createScanner({ log: pino({ level: 'debug' }, { write }), ...options });
  onTestFinished(() => scanner.close());
  const scan = (text, more) => scanner.scan(Buffer.from(text), more);
  return { ...scanner, scan, events };
}

test('the thread starts with the first scan, and ends when idle', async () => {
  const { scan, events, rulesVersion } = await open({ idleMs: 1 });
  expect(rulesVersion).toMatch(/^[\da-f]{16}$/);
  expect(events).toEqual([]);
  await scan('hello');
  await expect.poll(() => events).toEqual(['start', 'idle']);
});

test('an operator’s rules run, and only one that says so confirms', async () => {
  const rulesDir = folderOf({
    'a.yar': `\ufeff${rule('sure', 'alpha', 'verdict = "confirmed"').replaceAll('\n', '\r\n')}`,
    'more/b.yara': `${rule('unsure', 'beta')}private ${rule('part', 'beta')}`,
    'c.yar': Buffer.from(`\ufeff${rule('other', 'gamma', 'verdict = "malware"')}`, 'utf16le'),
    'notes.txt': 'not a rule',
    '..data/a.yar': 'not a rule',
  });
  const { scan } = await open({ rulesDir });
  const { findings } = await scan('beta\nalpha\ngamma');
  expect(findings).toEqual([
    { scanner: 'yara', rule: 'sure', verdict: 'confirmed', line: 2 },
    { scanner: 'yara', rule: 'other', verdict: 'suspicious', line: 3 },
    { scanner: 'yara', rule: 'unsure', verdict: 'suspicious', line: 1 },
  ]);
});

test('a bad rule or folder stops start-up, and is named', async () => {
  const rulesDir = folderOf({ 'bad.yar': 'rule a {\n  condition:\n    nonsense\n}' });
  await expect(open({ rulesDir })).rejects.toMatchObject({
    name: 'StartupError',
    message: expect.stringMatching(/bad\.yar, line 3:\n.*unknown identifier `nonsense`/),
  });
  await expect(open({ rulesDir: path.join(rulesDir, 'absent') })).rejects.toMatchObject({
    name: 'StartupError',
    message: expect.stringContaining('absent cannot be read'),
  });
});

test('the version follows the rules, and not where they are kept', async () => {
  const version = async (text) =>
    versionOf(await readRuleFiles(text && folderOf({ 'a.yar': rule('a', text) })));
  expect(await version('one')).toBe(await version('one'));
  expect(new Set([await version(), await version('one'), await version('two')]).size).toBe(3);
});

test('YARA may be skipped only if every rule lists keywords', async () => {
  const listed = rule('a', 'x', 'only_if_contains = "a.b(, Two"');
  expect(['A.B(', 'two', 'axb('].map((text) => keywordsOf([listed]).test(text))).toEqual([
    true,
    true,
    false,
  ]);
  expect(keywordsOf([listed, rule('b', 'y')])).toBeNull();
  expect(keywordsOf([listed + rule('b', 'y', 'n = 1 // only_if_contains = "y"')])).toBeNull();
  expect(keywordsOf([rule('b', 'y', 'n = 1 /*\nonly_if_contains = "y"\n*/')])).toBeNull();
  expect(keywordsOf((await readRuleFiles()).map(({ source }) => source))).not.toBeNull();
});

test('a scan that never ends is stopped at the time limit, and the next one runs', async () => {
  const { scan, events } = await open({
    rulesDir: folderOf({ 'a.yar': ENDLESS }),
    timeLimitMs: 2000,
  });
  await expect(scan('spin')).rejects.toThrow('ran past 2000 ms');
  expect(events.slice(-2)).toEqual(['start', 'stopped']);
  // On a busy machine even an honest scan may miss so short a limit.
  await expect.poll(async () => (await scan(EICAR)).findings[0].verdict).toBe('confirmed');
});

test('the queue is bounded, and its scans can be stopped', async () => {
  const { scan, close } = await open({ maxWaiting: 2 });
  const stop = new AbortController();
  const outcome = (...args) =>
    scan(...args).then(
      () => 'done',
      ({ message }) => message,
    );
  const first = outcome('first');
  await Promise.resolve();
  const waiting = [outcome('second', { signal: stop.signal }), outcome('third')];
  expect(await outcome('fourth')).toBe('Too many scans are waiting.');
  stop.abort(new Error('No longer wanted.'));
  expect(await waiting[0]).toBe('No longer wanted.');
  await close();
  expect(await first).toMatch(/stopped|closed/);
  expect([await waiting[1], await outcome('late')]).toEqual(
    Array(2).fill('The scanner is closed.'),
  );
});
