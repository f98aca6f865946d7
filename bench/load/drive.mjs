import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { median, round } from '../figures.mjs';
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
 * The contenders take turns, so that all meet the same machine. The first round only warms them up.
 * Each figure is a median, and each ratio is to the first contender in the same round.
 */
export async function compare(title, contenders, { rounds, seconds }) {
  const names = Object.keys(contenders);
  const results = [];
  for (let turn = 0; turn <= rounds; turn++) {
    const result = {};
    for (const name of names) result[name] = await measure(contenders[name], seconds);
    for (const name of names)
      result[name].ratio = result[name]['a second'] / result[names[0]]['a second'];
    if (turn > 0) results.push(result);
  }

  function rowOf(name) {
    const values = (figure) => results.map((result) => result[name][figure]);
    const medians = Object.keys(results[0][name]).map((figure) => [
      figure,
      round(median(values(figure))),
    ]);
    const range = [Math.min, Math.max].map((edge) => edge(...values('ratio')).toFixed(2)).join('–');
    return [name, { ...Object.fromEntries(medians), range }];
  }
  console.log(`\n${title}: ${rounds} rounds of ${seconds} s`);
  console.table(Object.fromEntries(names.map(rowOf)));
}
