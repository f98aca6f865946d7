// An account of 100,000 pastes beside one of 100, on one server. Build first: npm run build.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { hardware, median, round, timed } from './figures.mjs';
import { startServer } from './start-server.mjs';

const SIZES = { small: 100, large: 100_000 };
const RUNS = 25;
const NEWEST = Date.now() - 60_000;

// One paste a second, going back. The oldest alone is private, in Rust and titled "needle".
// They are rows without bodies, which nothing measured here reads.
const SEED = `
  INSERT INTO pastes (id, version, owner_id, visibility, burn, title, syntax, charset, size, sha256,
    body_crc32, delete_token_hash, created_at, expires_at, erase_at)
  SELECT 'a' || left(md5($1 || n), 15), 1, $1,
    (CASE WHEN n = $2 THEN 'private' WHEN n % 3 = 0 THEN 'public' ELSE 'unlisted' END)::visibility,
    false,
    CASE WHEN n = $2 THEN 'needle' ELSE 'build ' || n || ' of ' || left(md5(n::text), 7) || '.log' END,
    CASE WHEN n = $2 THEN 'rust' WHEN n % 2 = 0 THEN 'python' ELSE 'log' END,
    'utf-8', 2000, md5(n::text) || md5($1), 0, md5($1) || md5(n::text),
    $3::timestamptz - n * interval '1 second',
    $3::timestamptz + interval '30 days', $3::timestamptz + interval '37 days'
  FROM generate_series($2::int, 1, -1) n`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
let server = await startServer(folder);

async function call(address, { token, body } = {}) {
  const reply = await fetch(`${server.siteUrl}/api/v1/${address}`, {
    method: body ? 'POST' : 'GET',
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${address}: ${await reply.text()}`);
  return reply.json();
}

async function newAccount([username, count]) {
  const login = { username, password: 'only for the benchmark' };
  const { id } = await call('accounts', { body: login });
  const { token } = await call('tokens', { body: { ...login, name: 'bench' } });
  return { id, username, token, count };
}

async function seed(accounts) {
  const database = await PGlite.create(path.join(folder, 'db'));
  for (const { id, count } of accounts) {
    await database.query(SEED, [id, count, new Date(NEWEST)]);
    await database.query('UPDATE users SET charged_bytes = $2 WHERE id = $1', [id, count * 2000]);
  }
  // The server does this itself as a table grows.
  await database.exec('VACUUM (ANALYZE) pastes');
  await database.close();
}

const lastFifty = ({ count }) =>
  Buffer.from(`${NEWEST - (count - 50) * 1000}.00000000`).toString('base64url');

async function list(address, account, expected) {
  const { items } = await call(address, account);
  if (items.length !== expected) throw new Error(`${address} gave ${items.length} pastes.`);
}

const CALLS = {
  'first page': (account) => list('pastes', account, 50),
  'last page': (account) => list(`pastes?cursor=${lastFifty(account)}`, account, 50),
  'public page': (account) => list(`users/${account.username}/pastes?limit=30`, account, 30),
  'visibility, one match': (account) => list('pastes?visibility=private', account, 1),
  'language, many matches': (account) => list('pastes?syntax=python&limit=30', account, 30),
  'language, one match': (account) => list('pastes?syntax=rust', account, 1),
  'title, many matches': (account) => list('pastes?title=build', account, 50),
  'title, one match': (account) => list('pastes?title=needle', account, 1),
  'storage used': (account) => call('account', account),
  create: (account) => call('pastes', { ...account, body: 'some text' }),
};

try {
  const accounts = await Promise.all(Object.entries(SIZES).map(newAccount));
  await server.stop();
  await seed(accounts);
  server = await startServer(folder);

  const results = {};
  for (const [name, measured] of Object.entries(CALLS)) {
    const times = accounts.map(() => []);
    for (let run = 0; run < RUNS; run++) {
      for (const [at, account] of accounts.entries())
        times[at].push(await timed(() => measured(account)));
    }
    const [small, large] = times.map(median);
    results[name] = { small: round(small), large: round(large), ratio: round(large / small) };
  }
  console.log(`In ms, medians of ${RUNS}, with ${SIZES.small} and with ${SIZES.large} pastes`);
  console.table(results);
  console.log(hardware());
} finally {
  await server.stop();
  fs.rmSync(folder, { recursive: true });
}
