// Ordinary visitors on a site with its default limits, first alone and then beside unruly clients.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { makeTargets } from '../../tests/support/unruly-clients.mjs';
import { median, round, timed } from '../figures.mjs';
import { corpus } from './corpus.mjs';
import { peakMb } from './processes.mjs';

const TEXT_BYTES = 20_000;
const VISITORS = 200;
const VISIT_EVERY_MS = 200;
const QUIET_SECONDS = 30;
/** A refused connection is held for up to 10 seconds. */
const SETTLE_MS = 12_000;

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

export async function besideUnrulyClients(site, minutes) {
  const { server } = site;
  const account = { Authorization: `Bearer ${(await site.signUp(`unruly-${Date.now()}`)).token}` };
  const targets = await makeTargets(server.siteUrl, account);
  await visitFor(QUIET_SECONDS / 2, server, targets);
  const quiet = await visitFor(QUIET_SECONDS, server, targets);

  // In a thread of their own, so that they do not delay the visitors' timing.
  const workerData = { port: server.port, siteUrl: server.siteUrl, account, targets };
  const unruly = new Worker(new URL('unruly-thread.mjs', import.meta.url), { workerData });
  const beside = await visitFor(60 * minutes, server, targets);
  await unruly.terminate();
  await sleep(SETTLE_MS);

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
