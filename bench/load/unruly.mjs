// Ordinary visitors on a site with its default limits, first alone and then beside unruly clients.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import {
  connect,
  makeTargets,
  misbehave,
  plans,
  requestOf,
  requestsFor,
} from '../../tests/support/unruly-clients.mjs';
import { median, round, timed } from '../figures.mjs';
import { corpus } from './corpus.mjs';
import { peakMb } from './processes.mjs';

const TEXT_BYTES = 20_000;
const VISITORS = 200;
const VISIT_EVERY_MS = 200;
const QUIET_SECONDS = 30;
/** One address stays within its limits for as long as it can, and the other floods. */
const [STALLER, FLOODER] = ['127.0.2.1', '127.0.2.2'];
const STALLED_AT_ONCE = 200;
const LONGEST_STAY_MS = 90_000;
const FLOOD_CONNECTIONS = 900;

/** A create, its page and its bytes, and now and then a large file and a page that Next renders. */
async function visit({ port, siteUrl }, targets, turn) {
  async function ask(method, url, body) {
    const { host, pathname: path } = new URL(url, siteUrl);
    const localAddress = `127.0.1.${1 + (turn % VISITORS)}`;
    const options = { host: '127.0.0.1', port, localAddress, agent: false, headers: { host } };
    const [reply] = await once(http.request({ ...options, method, path }).end(body), 'response');
    const bytes = await buffer(reply);
    if (reply.statusCode >= 300) throw new Error(`${method} ${reply.statusCode}: ${bytes}`);
    return bytes;
  }
  const text = corpus.subarray(turn * 997, turn * 997 + TEXT_BYTES);
  let paste;
  const ms = await timed(
    async () => (paste = JSON.parse(await ask('POST', '/api/v1/pastes', text))),
  );
  await ask('GET', paste.url);
  if (!text.equals(await ask('GET', paste.rawUrl))) throw new Error('A paste came back changed.');
  if (turn % 25 === 0) await Promise.all([ask('GET', targets.large.rawUrl), ask('GET', '/signin')]);
  return ms;
}

/** Visits start on time, however long the last took. */
async function visitFor(seconds, server, targets) {
  const [times, errors, visits] = [[], [], []];
  for (let turn = 0; turn < (1000 * seconds) / VISIT_EVERY_MS; turn++) {
    visits.push(
      visit(server, targets, turn).then(
        (ms) => times.push(ms),
        (error) => errors.push(error),
      ),
    );
    await sleep(VISIT_EVERY_MS);
  }
  await Promise.all(visits);
  for (const error of errors.slice(0, 5)) console.error(error.message);
  const p99 = times.sort((a, b) => a - b)[Math.floor(0.99 * times.length)];
  return {
    visits: visits.length,
    errors: errors.length,
    'create, median ms': round(median(times)),
    'p99 ms': round(p99),
    'peak MB so far': peakMb(server),
  };
}

/** Asks again as soon as anything comes back, and connects again if it is hung up on. */
async function flood({ port, siteUrl }, path, signal) {
  const request = requestOf('GET', new URL(path, siteUrl));
  while (!signal.aborted) {
    const socket = connect(port, FLOODER);
    socket.on('data', () => (signal.aborted ? socket.destroy() : socket.write(request))).resume();
    socket.write(request);
    await new Promise((closed) => socket.once('close', closed));
  }
}

export async function besideUnrulyClients(site, minutes) {
  const { server } = site;
  const account = { Authorization: `Bearer ${(await site.signUp(`unruly-${Date.now()}`)).token}` };
  const targets = await makeTargets(server.siteUrl, account);
  const requests = requestsFor(server.siteUrl, account, targets);
  await visitFor(QUIET_SECONDS / 2, server, targets);
  const quiet = await visitFor(QUIET_SECONDS, server, targets);

  const stop = new AbortController();
  const { signal } = stop;
  const paths = ['/', '/_next/x', '/signin'];
  const unruly = Promise.all([
    pLimit(STALLED_AT_ONCE).map(
      plans(1, 2000 * minutes, LONGEST_STAY_MS),
      (plan) => signal.aborted || misbehave({ port: server.port, from: STALLER, requests }, plan),
    ),
    ...Array.from({ length: FLOOD_CONNECTIONS }, (_, at) => flood(server, paths[at % 3], signal)),
  ]);
  const beside = await visitFor(60 * minutes, server, targets);
  stop.abort();
  await unruly;
  await sleep(5000);

  console.log(`\nVisitors, with unruly clients for ${minutes} minutes`);
  console.table({ quiet, 'beside them': beside });
  console.table({
    'Create time, as a ratio to quiet': round(
      beside['create, median ms'] / quiet['create, median ms'],
    ),
    'Refusals by budgets': await site.metric('budget_refusals_total'),
    'Held afterwards, connections aside':
      (await site.metric('budget_used')) - (await site.metric('budget_used{budget="connections"')),
  });
}
