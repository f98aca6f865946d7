// Searches among 100,000 pastes, what they and indexing cost other readers, and the index's size.
// Build first: npm run build. With --stack it runs on Postgres, Redis and MinIO.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';
import { build } from 'esbuild';
import { hardware, median, round, timed } from './figures.mjs';
import { PASTE_BYTES, sliceOf } from './load/corpus.mjs';
import { idOf, numberAt } from './load/seed.mjs';
import { Site } from './load/site.mjs';
import { embedded, stack } from './load/storage.mjs';

const { outputFiles } = await build({
  entryPoints: ['lib/pastes/search/terms.ts'],
  bundle: true,
  platform: 'node',
  format: 'esm',
  write: false,
});
const source = Buffer.from(outputFiles[0].contents).toString('base64');
const { entryParts } = await import(`data:text/javascript;base64,${source}`);

const [OWN, OTHERS, COLD] = [100_000, 20_000, 5000];
/** The seeding of cold pastes gives one in ten an owner. */
const BACKFILLED = COLD / 10;
const RUNS = 21;
const PAGE = 25;
const NEWEST = Date.now() - 60_000;

/** Pastes are numbered from the newest, one a minute. */
const WORDS = {
  ubiquitous: () => true,
  middling: (number) => number % 100 === 7,
  rare: (number) => number === OWN - 1,
  bygone: (number) => number >= OWN / 2,
  evens: (number) => number % 2 === 0,
  odds: (number) => number % 2 === 1,
};
const SEARCHES = {
  'in every paste': ['ubiquitous', PAGE],
  'in one of 100': ['middling', PAGE],
  'in the oldest alone': ['rare', 1],
  'in none': ['absent', 0],
  'only in another account': ['elsewhere', 0],
  'in the older half': ['bygone', PAGE],
  'one in all and one rare': ['ubiquitous+rare', 1],
  'two in half, never together': ['evens+odds', 0],
};

const INSERT = `
  WITH given AS (
    SELECT * FROM json_to_recordset($2::text::json)
      AS (id text, "createdAt" timestamptz, key text, crc int, terms text[])
  ), made AS (
    INSERT INTO pastes (id, version, owner_id, visibility, burn, syntax, charset, size, sha256,
      body_key, body_crc32, delete_token_hash, created_at)
    SELECT id, 1, $1, 'unlisted', false, 'javascript', 'utf-8', ${PASTE_BYTES}, md5(id) || md5(id),
      key, crc, md5(id), "createdAt" FROM given
  )
  INSERT INTO search_entries SELECT id, 0, "createdAt", array_to_tsvector(terms) FROM given`;

/**
 * Indexing 2 GB of text would take an hour. So an entry holds only the words above, and pastes with
 * the same ones share a body: 20 KB of source, with those words half way down.
 */
async function seedAccount({ query, putBodies }, ownerId, count, wordsOf) {
  const bodies = new Map();
  function bodyWith(words) {
    const line = `\n// ${words.join(' ')}\n`;
    if (!bodies.has(line)) {
      const text = Buffer.alloc(PASTE_BYTES, sliceOf(bodies.size));
      text.write(line, PASTE_BYTES / 2);
      const body = zlib.gzipSync(text);
      const key = `month/0000/${idOf(ownerId + line)}.000000000000`;
      bodies.set(line, { key, body, crc: zlib.crc32(body) | 0 });
    }
    return bodies.get(line);
  }

  for (let left = count; left > 0; left -= 5000) {
    const rows = Array.from({ length: 5000 }, (_, at) => {
      const number = left - 1 - at;
      const words = wordsOf(number);
      const { key, crc } = bodyWith(words);
      const createdAt = new Date(NEWEST - number * 60_000);
      const paste = { visibility: 'unlisted', syntax: 'javascript', createdAt };
      const [{ terms }] = entryParts(
        ownerId,
        paste,
        new Set(words.map((word) => word.toUpperCase())),
      );
      return { id: idOf(ownerId + number), createdAt, key, crc, terms };
    });
    await query(INSERT, [ownerId, JSON.stringify(rows)]);
  }
  await putBodies([...bodies.values()]);
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
fs.chmodSync(folder, 0o755);
const storage = await (process.argv.includes('--stack') ? stack : embedded)(folder);
const site = await Site.start('search', { folder, storage });

async function inDatabase(work) {
  await site.server.stop();
  await storage.open(site.name, work);
  await site.server.start();
}

const coldReads = {};

/** One reader asks for pastes that no cache holds, for as long as the work takes. */
async function readDuring(name, work) {
  const times = [];
  let isDone = false;
  const working = work().finally(() => (isDone = true));
  while (!isDone && site.steps < COLD) {
    const address = idOf(numberAt(site.steps++, COLD));
    const headers = { Accept: 'text/plain' };
    times.push(await timed(async () => (await site.call(address, { headers })).arrayBuffer()));
    await sleep(30);
  }
  await working;
  times.sort((a, b) => a - b);
  const [p50, p99, max] = [0.5, 0.99, 1].map((share) =>
    round(times[Math.ceil(share * times.length) - 1]),
  );
  coldReads[name] = { reads: times.length, p50, p99, max };
}

async function list({ token }, query, expected) {
  const { items } = await (await site.call(`api/v1/pastes?${query}`, { token })).json();
  const lacksLine = query.startsWith('q=') && items.some(({ excerptLine }) => !excerptLine);
  if (items.length !== expected || lacksLine) throw new Error(`${query} gave a wrong result.`);
}

async function measureBackfill() {
  const { ownerId } = await site.signUp('old');
  await site.seed({ from: 0, to: COLD, ownerId });
  await readDuring('nothing, while warming up', () => sleep(2000));
  await readDuring('nothing', () => sleep(4000));
  await readDuring('indexing old pastes', async () => {
    const ms = await timed(async () => {
      const { indexed } = await site.runJob('search-index?confirm=true');
      if (indexed !== BACKFILLED) throw new Error(`${indexed} pastes were indexed.`);
    });
    console.log(`Old pastes of 20 KB are indexed at ${round((1000 * BACKFILLED) / ms)} a second`);
  });
  await inDatabase(async ({ query }) => {
    const result = await query("SELECT pg_total_relation_size('search_entries')::float8 AS bytes");
    const each = (result.rows ?? result)[0].bytes / BACKFILLED;
    console.log(`Each adds ${round(each)} bytes, or ${round(each / PASTE_BYTES)} of its text`);
  });
}

async function measureSearches() {
  const [own, other] = [await site.signUp('large'), await site.signUp('other')];
  await inDatabase(async (stores) => {
    const wordsOf = (number) => Object.keys(WORDS).filter((word) => WORDS[word](number));
    await seedAccount(stores, own.ownerId, OWN, wordsOf);
    await seedAccount(stores, other.ownerId, OTHERS, () => ['elsewhere']);
    await stores.query('VACUUM (ANALYZE) pastes');
    await stores.query('CHECKPOINT');
  });

  const results = {};
  for (const [name, [words, expected]] of Object.entries(SEARCHES)) {
    const calls = [
      [`q=${words}`, expected],
      ['', 50],
      [`limit=${PAGE}`, PAGE],
    ];
    const times = calls.map(() => []);
    for (let run = 0; run < RUNS; run++)
      for (const [at, call] of calls.entries())
        times[at].push(await timed(() => list(own, ...call)));
    const [search, plain, short] = times.map(median);
    results[name] = {
      search: round(search),
      list: round(plain),
      ratio: round(search / plain),
      [`to a list of ${PAGE}`]: round(search / short),
    };
  }
  console.log(
    `A search for a word among ${OWN} pastes, and a plain list. In ms, medians of ${RUNS}`,
  );
  console.table(results);

  const searchAll = async () => {
    for (let run = 0; run < 5; run++)
      for (const [words, expected] of Object.values(SEARCHES))
        await list(own, `q=${words}`, expected);
  };
  await readDuring('four searches at a time', () => Promise.all([1, 2, 3, 4].map(searchAll)));
  await readDuring('indexing logs of 35,000 different words', async () => {
    for (let made = 0; made < 3; made++)
      await site.post(
        'pastes',
        Array.from({ length: 7000 }, () => randomUUID()).join('\n'),
        own.token,
      );
    await site.untilScanned();
  });
}

try {
  await measureBackfill();
  await measureSearches();
  console.log('Cold reads, in ms, during');
  console.table(coldReads);
  console.log(hardware());
} finally {
  await site.server.stop();
  await storage.stop();
  fs.rmSync(folder, { recursive: true });
}
