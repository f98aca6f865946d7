import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { median, round, timed } from '../figures.mjs';
import { cpuMsOf, residentMb, untilIdle } from './processes.mjs';

const SCRIPT = path.join(import.meta.dirname, 'replies.lua');

/** Runs wrk against a port on loopback, and throws unless every reply was right. */
export async function drive({ port, path = '/', host, check, connections = 32 }, seconds) {
  const { stdout } = await promisify(execFile)('wrk', [
    ...['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '30s', '-s', SCRIPT],
    ...['-H', 'Accept-Encoding: gzip', '-H', `Host: ${host ?? '127.0.0.1'}:${port}`],
    ...[`http://127.0.0.1:${port}${path}`, '--', ...check.map(String)],
  ]);
  const { right, wrong, example, made, ...run } = JSON.parse(stdout.trim().split('\n').at(-1));
  if (wrong > 0 || right === 0)
    throw new Error(`${wrong} of ${right + wrong} replies to ${path} were wrong: ${example}`);
  return { count: right, rate: right / run.seconds, p99: run.p99, ids: made.match(/\w+/g) ?? [] };
}

/** Calls `work` over and over, for what wrk cannot ask or check. */
export async function repeat(work, seconds, atOnce = 1) {
  const [times, until] = [[], performance.now() + 1000 * seconds];
  async function loop() {
    while (performance.now() < until) times.push(await timed(work));
  }
  const ms = await timed(() => Promise.all(Array.from({ length: atOnce }, loop)));
  const p99 = times.sort((a, b) => a - b)[Math.floor(0.99 * times.length)];
  return { count: times.length, rate: times.length / (ms / 1000), p99 };
}

async function measure({ server, stores = [], run }, seconds) {
  await untilIdle([server, ...stores]);
  const [own, others] = [cpuMsOf(server), cpuMsOf(...stores)];
  const { count, rate, p99, ...more } = await run(seconds);
  const each = (ms) => (1000 * ms) / count;
  return {
    'a second': rate,
    'p99 ms': p99,
    'CPU µs': each(cpuMsOf(server) - own),
    ...(stores.length > 0 && { 'stores’ µs': each(cpuMsOf(...stores) - others) }),
    MB: residentMb(server),
    ...more.figures,
  };
}

/**
 * The contenders take turns, so that all meet the same machine. They are all warmed up first.
 * Each figure is a median, and each ratio is to the first contender in the same round.
 */
export async function compare(title, contenders, { rounds, seconds, warmUpSeconds = seconds }) {
  const names = Object.keys(contenders);
  for (const name of names) await contenders[name].run(warmUpSeconds);
  const results = [];
  for (let turn = 0; turn < rounds; turn++) {
    const result = {};
    for (const name of names) result[name] = await measure(contenders[name], seconds);
    results.push(result);
  }

  function rowOf(name) {
    const medianOf = (figure) => round(median(results.map((result) => result[name][figure])));
    function ratioOf(figure) {
      const ratios = results.map((result) => result[name][figure] / result[names[0]][figure]);
      const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)];
      return `${middle.toPrecision(3)} (${least.toPrecision(3)}–${most.toPrecision(3)})`;
    }
    return {
      ...Object.fromEntries(Object.keys(results[0][name]).map((each) => [each, medianOf(each)])),
      ...(name !== names[0] && {
        'CPU ratio': ratioOf('CPU µs'),
        'rate ratio': ratioOf('a second'),
      }),
    };
  }
  console.log(`\n${title}: ${rounds} rounds of ${seconds} s`);
  console.table(Object.fromEntries(names.map((name) => [name, rowOf(name)])));
}
