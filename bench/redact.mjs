// What masking costs the server, for 10 MB, and a stream, for one line.
import os from 'node:os';
import { build } from 'esbuild';
import { serverBundle } from '../scripts/bundle-server.mjs';

const BYTES = 10_000_000;

await build({
  ...serverBundle,
  entryPoints: ['masker', 'levels', 'redact-files', 'stream-redactor'].map(
    (name) => `lib/shared/redaction/${name}.ts`,
  ),
  outdir: 'dist/bench/redaction',
});
const { Masker } = await import('../dist/bench/redaction/masker.js');
const { MASKED_AT } = await import('../dist/bench/redaction/levels.js');
const { redactFiles } = await import('../dist/bench/redaction/redact-files.js');
const { StreamRedactor } = await import('../dist/bench/redaction/stream-redactor.js');

const logLine = (n) =>
  `2026-01-02 03:04:05.${n % 1000} INFO answered /items/${n} in ${n % 97} ms\n`;
const personalLine = (n) => `10.0.${n % 99}.7 /home/sam/app u${n % 500}@example.org ${logLine(n)}`;
const SAMPLES = {
  'A log': logLine,
  'Three values a line': personalLine,
  'Only IPv4, all different': (n) => `11.${(n >> 16) & 255}.${(n >> 8) & 255}.${n & 255} `,
  'Only IPv6': () => '2001:a::1 ',
  'Only emails': () => 'a@b.cc ',
  'Only home folders': () => 'C:\\Users\\A ',
  'Near misses': () => `${'a'.repeat(60)}@${'a-.'.repeat(9)} 2001:2001:2001 1.1.1 `,
  'Not UTF-8': () => 'a\xff',
};

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const table = {};
for (const [name, piece] of Object.entries(SAMPLES)) {
  const bytes = Buffer.alloc(BYTES);
  for (let [n, at] = [0, 0]; at < BYTES; n++) at += bytes.write(piece(n), at, 'latin1');
  const start = cpuMs();
  let [last, longest] = [start, 0];
  const pause = async () => (longest = Math.max(longest, -last + (last = cpuMs())));
  await redactFiles([{ bytes, charset: 'utf-8' }], new Masker(MASKED_AT.all), pause);
  await pause();
  table[name] = { 'CPU ms': Math.round(last - start), 'Longest step': Math.round(longest) };
}
console.log(`${os.availableParallelism()} × ${os.cpus()[0].model}, load ${os.loadavg()[0]}`);
console.table(table);

const [stream, lines, start] = [new StreamRedactor('all'), 5000, cpuMs()];
for (let n = 0; n < lines; n++) stream.push(Buffer.from(personalLine(n)));
console.log(`A stream, a line at a time: ${((cpuMs() - start) / lines).toFixed(2)} ms of CPU each`);
