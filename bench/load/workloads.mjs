// What can be asked of a site or of a baseline. Each gives a contender for `compare`.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { root } from '../../scripts/run.mjs';
import { accepts, Daemon, freePort } from '../../scripts/stack/daemon.mjs';
import { timed } from '../figures.mjs';
import { corpus, pasteText } from './corpus.mjs';
import { drive, repeat } from './drive.mjs';
import { idOf, numberAt, recordsOf } from './seed.mjs';
import { ask, firstLineOf, live, readRaw, tracked, viewPage } from './visit.mjs';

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

/** Its CPU time includes the scans, for which it waits. */
function withScans(site, work) {
  return contender(site, async (seconds) => {
    let run;
    const ms = await timed(async () => {
      run = await work(seconds);
      await site.untilScanned();
    });
    return { ...run, figures: { 'with scans done': run.count / (ms / 1000) } };
  });
}

const oneByOne = (site, work) => contender(site, (seconds) => repeat(work, seconds));

const livesAt = (port, atOnce) => (seconds) =>
  repeat(() => live(port, nextNumber++), seconds, atOnce);

function createLoad(folder, port) {
  const file = path.join(folder, 'corpus');
  if (!fs.existsSync(file)) keep(folder, 'corpus', corpus);
  const check = ['create', file, nextNumber];
  nextNumber += 1e6;
  return { port, path: '/api/v1/pastes', check, connections: WRITERS };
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
    bareLives: (atOnce) => contender({ server }, livesAt(port, atOnce)),
    durable: contender({ server }, (seconds) => drive(createLoad(folder, port), seconds)),
    stop: () => server.stop().then(() => fs.rmSync(written, { recursive: true })),
  };
}

/** `port` is that of a cache in front of the site, if there is one. */
export async function hotReads(folder, site, { text = HOT_TEXT, port = site.server.port } = {}) {
  const { id } = await site.post('pastes', text);
  await site.untilScanned();
  const target = { port, path: `/raw/${id}` };
  const stored = await readRaw(port, id, text);
  const check = ['same', keep(folder, `${site.name}-expected`, stored)];
  return contender(site, (seconds) => drive({ ...target, check }, seconds));
}

export async function hotPages(folder, site) {
  const { id } = await site.post('pastes', HOT_TEXT);
  await site.untilScanned();
  const target = { port: site.server.port, path: `/${id}`, host: 'localhost' };
  return contender(site, async (seconds) => {
    const page = await viewPage(target.port, target.path, { has: firstLineOf(0) });
    return drive({ ...target, check: ['same', keep(folder, `${site.name}-page`, page)] }, seconds);
  });
}

/** No paste is read again until all have been, so with enough of them every read misses the caches. */
export function spreadReads(folder, site, connections = 32) {
  const file = path.join(folder, `walk-${site.notes.readable}`);
  if (!fs.existsSync(file)) fs.writeFileSync(file, recordsOf(site.notes.readable));
  return contender(site, async (seconds) => {
    await site.storage.emptySharedCache();
    const check = ['spread', file, site.steps];
    const run = await drive({ port: site.server.port, check, connections }, seconds);
    site.steps += run.count + connections + 1;
    return run;
  });
}

/** One in a hundred is read back. Its first line says what the rest must be. */
export async function flood(folder, site, seconds, connections = WRITERS) {
  const { port } = site.server;
  const run = await drive({ ...createLoad(folder, port), connections }, seconds);
  for (const id of run.ids) {
    const text = gunzipSync(await ask({ port, path: `/raw/${id}` }));
    if (!text.equals(pasteText(Number(text.subarray(9, 19)))))
      throw new Error('A paste came back changed.');
  }
  return run;
}

export const creates = (folder, site) => withScans(site, (seconds) => flood(folder, site, seconds));

export const lives = (site, atOnce) => withScans(site, livesAt(site.server.port, atOnce));

export function lists(site) {
  const { token } = site.notes;
  return oneByOne(site, async () => {
    const { items } = await (await site.call('api/v1/pastes', { token })).json();
    if (items.length !== 50) throw new Error(`A list had ${items.length} pastes.`);
  });
}

/** The pages that no cache of whole replies could hold, and the front page. */
export async function pages(site) {
  const [{ port }, { readable }] = [site.server, site.notes];
  const [shown, deleted] = [await site.post('pastes', HOT_TEXT), await site.post('pastes', 'gone')];
  const headers = { 'X-Delete-Token': deleted.deleteToken };
  await site.call(`api/v1/pastes/${deleted.id}`, { method: 'DELETE', headers });
  await site.untilScanned();
  await site.storage.emptySharedCache();
  return {
    'with a query': oneByOne(site, () =>
      viewPage(port, tracked(`/${shown.id}`), { has: firstLineOf(0) }),
    ),
    'not found': oneByOne(site, () => viewPage(port, `/${idOf(nextNumber++)}`, { status: 404 })),
    gone: oneByOne(site, () => viewPage(port, `/${deleted.id}`, { status: 410 })),
    'front page': oneByOne(site, () => viewPage(port, '/')),
    'first view': oneByOne(site, () => {
      const number = numberAt(site.steps++, readable);
      return viewPage(port, `/${idOf(number)}`, { has: firstLineOf(number) });
    }),
  };
}

/** Erases all that is due, and returns the rate. */
export async function sweepBacklog(site, count, { unpaced }) {
  let counts;
  const ms = await timed(async () => (counts = await site.runJob(`sweep?unpaced=${unpaced}`)));
  if (counts.erased !== count) throw new Error(`The sweep erased ${counts.erased} of ${count}.`);
  return count / (ms / 1000);
}
