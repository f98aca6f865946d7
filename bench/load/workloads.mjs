// What can be asked of a site or of a baseline. Each gives a contender for `compare`.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { root } from '../../scripts/run.mjs';
import { accepts, Daemon, freePort } from '../../scripts/stack/daemon.mjs';
import { timed } from '../figures.mjs';
import { corpus, headingOf, pasteText } from './corpus.mjs';
import { drive } from './drive.mjs';
import { idOf, recordsOf } from './seed.mjs';
import { getGzip } from './site.mjs';

export const VIRAL_TEXT = corpus.subarray(0, 1_000_000);
const HOT_TEXT = pasteText(0);
/** Enough that every commit and every sync has company. */
const WRITERS = 64;

let nextNumber = 1e9;

function keep(folder, name, bytes) {
  fs.writeFileSync(path.join(folder, name), bytes);
  return path.join(folder, name);
}

const contender = ({ server, storage }, run) => ({ server, stores: storage?.stores, run });

function createLoad(folder, port) {
  const file = path.join(folder, 'corpus');
  if (!fs.existsSync(file)) keep(folder, 'corpus', corpus);
  return {
    port,
    path: '/api/v1/pastes',
    check: ['create', file, (nextNumber += 1e6)],
    connections: WRITERS,
  };
}

export async function startBaselines(folder) {
  const written = fs.mkdtempSync(path.join(folder, 'durable-'));
  const files = [
    keep(folder, 'hot', gzipSync(HOT_TEXT)),
    keep(folder, 'viral', gzipSync(VIRAL_TEXT)),
  ];
  const port = await freePort();
  const server = await new Daemon({
    program: process.execPath,
    args: [path.join(root, 'bench/load/baseline.mjs'), `${port}`, written, ...files],
    isReady: () => accepts(port),
  }).start();
  const [bare, bareViral] = files.map((file) =>
    contender({ server }, (seconds) =>
      drive({ port, path: `/${path.basename(file)}`, check: ['same', file] }, seconds),
    ),
  );
  return {
    bare,
    bareViral,
    durable: contender({ server }, (seconds) => drive(createLoad(folder, port), seconds)),
    stop: () => server.stop().then(() => fs.rmSync(written, { recursive: true })),
  };
}

/** `port` is that of a cache in front of the site, if there is one. */
export async function hotReads(folder, site, { text = HOT_TEXT, port = site.server.port } = {}) {
  const { id } = await site.post('pastes', text);
  await site.untilScanned();
  const target = { port, path: `/raw/${id}` };
  const stored = await getGzip(target);
  if (!gunzipSync(stored).equals(text)) throw new Error('A paste came back changed.');
  const check = ['same', keep(folder, `${site.name}-expected`, stored)];
  return contender(site, (seconds) => drive({ ...target, check }, seconds));
}

export async function hotPages(folder, site) {
  const { id } = await site.post('pastes', HOT_TEXT);
  await site.untilScanned();
  const target = { port: site.server.port, path: `/${id}`, host: 'localhost' };
  return contender(site, async (seconds) => {
    const page = await getGzip(target);
    if (!gunzipSync(page).includes('// paste 0000000000'))
      throw new Error('The page lacks the paste’s first line.');
    return drive({ ...target, check: ['same', keep(folder, `${site.name}-page`, page)] }, seconds);
  });
}

export function spreadReads(folder, site, connections) {
  const file = path.join(folder, `records-${site.notes.readable}`);
  if (!fs.existsSync(file)) fs.writeFileSync(file, recordsOf(site.notes.readable));
  return contender(site, (seconds) =>
    drive({ port: site.server.port, check: ['spread', file], connections }, seconds),
  );
}

/** One in a hundred is read back. Its first line says what the rest must be. */
export async function flood(folder, site, seconds, connections = WRITERS) {
  const { port } = site.server;
  const run = await drive({ ...createLoad(folder, port), connections }, seconds);
  for (const id of run.ids) {
    const text = gunzipSync(await getGzip({ port, path: `/raw/${id}` }));
    if (!text.equals(pasteText(Number(text.subarray(9, 19)))))
      throw new Error('A paste came back changed.');
  }
  return run;
}

/** Its CPU time includes the scans, for which it waits. */
export function creates(folder, site) {
  return contender(site, async (seconds) => {
    let run;
    const ms = await timed(async () => {
      run = await flood(folder, site, seconds);
      await site.untilScanned();
    });
    return { ...run, figures: { 'with scans done': run.count / (ms / 1000) } };
  });
}

/** For replies that wrk's script cannot check. */
function oneByOne(site, ask) {
  return contender(site, async (seconds) => {
    const [times, until] = [[], performance.now() + 1000 * seconds];
    while (performance.now() < until) times.push(await timed(ask));
    const p99 = times.sort((a, b) => a - b)[Math.floor(0.99 * times.length)];
    return { count: times.length, rate: times.length / seconds, p99 };
  });
}

export function lists(site) {
  const { token } = site.notes;
  return oneByOne(site, async () => {
    const { items } = await (await site.call('api/v1/pastes', { token })).json();
    if (items.length !== 50) throw new Error(`A list had ${items.length} pastes.`);
  });
}

export function coldPages(site) {
  const { readable } = site.notes;
  let asked = 0;
  return oneByOne(site, async () => {
    const number = asked++ % readable;
    const page = await (await site.call(idOf(number))).text();
    if (!page.includes(`${headingOf(number)}`.trim()))
      throw new Error('The page lacks the paste’s first line.');
  });
}

/** Erases all that is due, and returns the rate. */
export async function sweepBacklog(site, count, { unpaced }) {
  let counts;
  const ms = await timed(async () => (counts = await site.runJob(`sweep?unpaced=${unpaced}`)));
  if (counts.erased !== count) throw new Error(`The sweep erased ${counts.erased} of ${count}.`);
  return count / (ms / 1000);
}
