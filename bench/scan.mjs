// False alarms and speed of the scanners, on the installed dependencies. Build first: npm run build.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import pino from 'pino';
import { serverBundle } from '../scripts/bundle-server.mjs';
import { ordinaryFiles } from '../tests/support/ordinary-files.mjs';

const { values: flags } = parseArgs({
  options: {
    files: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
  },
});
const MIB = 1024 * 1024;
const PASTE_BYTES = 20_000;

await build({
  ...serverBundle,
  entryPoints: {
    scanner: 'lib/abuse/scan/scanner.ts',
    credentials: 'lib/shared/credentials/credentials.ts',
    leaks: 'lib/pastes/leak-check.ts',
  },
  outdir: 'dist/bench',
});
const { createScanner } = await import('../dist/bench/scanner.js');
const { findCredentials } = await import('../dist/bench/credentials.js');
const { findLeaks } = await import('../dist/bench/leaks.js');
const log = pino({ level: 'warn' });
const scanner = await createScanner({ log });
const scan = (bytes, using = scanner) => using.scan(bytes, { charset: 'utf-8' });

async function timed(work) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

async function falseAlarms() {
  const count = Number(flags.files);
  const files = ordinaryFiles({ count, seed: flags.seed, maxBytes: MIB / 2 });
  const kinds = {};
  for (const { name, kind, bytes } of files) {
    const { findings, cutShort } = await scan(bytes);
    const row = (kinds[kind] ??= {
      files: 0,
      warned: 0,
      refused: 0,
      suspicious: 0,
      confirmed: 0,
      cutShort: 0,
    });
    const warnings = await findLeaks(bytes, 'utf-8');
    row.files++;
    if (warnings.length > 0) row.warned++;
    if (warnings.some(({ likely }) => !likely)) row.refused++;
    if (cutShort) row.cutShort++;
    if (findings.length > 0) row[findings[0].verdict]++;
    for (const { scanner, rule, line } of findings)
      console.log(`${name}:${line} ${scanner} ${rule}`);
  }
  console.table(kinds);
  const share = (count) => {
    const sum = Object.values(kinds).reduce((total, row) => total + count(row), 0);
    return `${sum} of ${files.length}, ${((100 * sum) / files.length).toFixed(2)}%`;
  };
  console.log(`Warned of at creation: ${share((row) => row.warned)}`);
  console.log(`Flagged by a scan: ${share((row) => row.suspicious + row.confirmed)}`);
}

async function speed() {
  const size = { minBytes: PASTE_BYTES, maxBytes: PASTE_BYTES };
  const pastes = ordinaryFiles({ count: 500, seed: flags.seed, ...size }).map(({ bytes }) => bytes);
  const rulesDir = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
  fs.writeFileSync(path.join(rulesDir, 'a.yar'), 'rule a { strings: $a = "qzqzq" condition: $a }');
  const always = await createScanner({ log, rulesDir });
  fs.rmSync(rulesDir, { recursive: true });

  const sha256 = (bytes) => createHash('sha256').update(bytes).digest();
  const cases = {
    'gzip, for scale': (bytes) => gzipSync(bytes),
    "a create's checks: credentials and SHA-256": async (bytes) => [
      await findLeaks(bytes, 'utf-8'),
      sha256(bytes),
    ],
    'scan, starter rules': (bytes) => scan(bytes),
    'scan, a rule with no keywords': (bytes) => scan(bytes, always),
  };
  const rows = {};
  for (const [name, each] of Object.entries(cases)) {
    const pass = async () => {
      for (const bytes of pastes) await each(bytes);
    };
    await pass();
    const { ms, cpuMs } = await timed(pass);
    rows[name] = {
      'ms each': Number((ms / pastes.length).toFixed(2)),
      'CPU ms each': Number((cpuMs / pastes.length).toFixed(2)),
      'a second': Math.round((1000 * pastes.length) / ms),
    };
  }
  console.table(rows);
  await always.close();
}

async function worstCases() {
  const filled = (piece, bytes = 10 * MIB) => Buffer.alloc(bytes, piece);
  const member = gzipSync(filled('\0'));
  const lines = [
    'A',
    'ab ',
    '\\x41',
    'https://a',
    'token=',
    'xoxb-1',
    '://a:secret@b',
    'mips wget 1.1.1.1 ',
    'porn ',
    'key',
    'key>',
    'key=12345678 ',
    'password="a ',
    `secret${' '.repeat(79)}=`,
    `token=${createHash('sha1').digest('hex').slice(0, 16)} `,
    `${'pwd>'.repeat(15)} `,
    'eyJ-',
    '-',
    'Cookie: a=',
    'mysql ',
    'data:\n a: b\n',
  ];
  const cases = {
    '100 MiB of log': () => filled('12:00:01 INFO answered /items/7919 in 12 ms\n', 100 * MIB),
    '1 GB of zeroes, in gzip in base64': () =>
      Buffer.from(Buffer.concat(Array(100).fill(member)).toString('base64')),
    '10 MiB of checksums': () => filled(`${'/9'.repeat(16)}\n${'/9'.repeat(17)}\n`),
    ...Object.fromEntries(
      lines.map((piece) => [
        `10 MiB of ${JSON.stringify(piece.replace(/ +/g, ' '))}`,
        () => filled(piece),
      ]),
    ),
  };
  const rows = {};
  for (const [name, make] of Object.entries(cases)) {
    const bytes = make();
    const { ms, cpuMs } = await timed(() => scan(bytes));
    const search = async (length) => {
      const text = bytes.toString('utf8', 0, length);
      return Math.round((await timed(() => findCredentials(text))).cpuMs);
    };
    rows[name] = {
      ms: Math.round(ms),
      'CPU ms': Math.round(cpuMs),
      'findCredentials, CPU ms for 1 MiB': await search(MIB),
      'for 4 MiB': await search(4 * MIB),
    };
  }
  console.table(rows);
}

console.log(`${os.availableParallelism()} cores, Node ${process.versions.node}`);
await scan(Buffer.from('The first scan starts the thread.'));
for (const [name, part] of Object.entries({ alarms: falseAlarms, speed, worst: worstCases })) {
  if (!flags.only || flags.only === name) await part();
}
await scanner.close();
