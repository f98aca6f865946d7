// What limits, screening and the blocklist cost a create. Build first: npm run build.
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { serverBundle } from '../scripts/bundle-server.mjs';
import { hardware, median, round, timed } from './figures.mjs';
import { startServer } from './start-server.mjs';

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, hashes: { type: 'string', default: '1000000' } },
});
const ADMIN_TOKEN = randomBytes(24).toString('hex');
const HIGH = {
  RATE_LIMITS: 'on',
  RATE_LIMIT_READS: '1000000000/m',
  RATE_LIMIT_CREATES: '1000000000/m',
};
const [WARM_UP, RUNS] = [1000, 500];
const PASTE = fs.readFileSync('node_modules/pg/lib/client.js').subarray(0, 20_000);

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));

/** The checks that `createPaste` makes, beside the whole of it, on the embedded database. */
async function checks() {
  const modules = {
    'wiring/open-services': 'openServices',
    'infra/config/config': 'parseConfig',
    'infra/log/log': 'createLogger',
    'callers/limits': 'limitCreate',
    'pastes/leak-check': 'findLeaks',
    'callers/screen': 'screenCreator, refuseBlockedHash',
    'pastes/create-paste': 'createPaste',
    'shared/paste/paste-options': 'parsePasteOptions',
  };
  const contents = Object.entries(modules).map(
    ([file, names]) => `export { ${names} } from './lib/${file}';`,
  );
  await build({
    ...serverBundle,
    entryPoints: undefined,
    stdin: { contents: contents.join('\n'), resolveDir: process.cwd() },
    outdir: 'dist/bench/abuse',
  });
  const app = await import('../dist/bench/abuse/stdin.js');
  const config = app.parseConfig({ ...HIGH, DATA_DIR: path.join(folder, 'on') });
  const { services, close } = await app.openServices(config, app.createLogger('silent'));

  const [caller, client] = [{ kind: 'anonymous' }, { address: '192.0.2.1' }];
  const request = {
    caller,
    client,
    sent: PASTE,
    options: app.parsePasteOptions([]),
    password: null,
  };
  const steps = {
    'limits and credentials': () =>
      app.limitCreate(services, client, caller).then(() => app.findLeaks(PASTE, 'utf-8')),
    'hash, blocklist and bans': () =>
      Promise.all([
        app.screenCreator(services, client, caller, null),
        app.refuseBlockedHash(services, createHash('sha256').update(PASTE).digest('hex')),
      ]),
    'the whole create': () => app.createPaste(services, request),
  };
  const runs = Object.entries(steps).map(([name, step]) => ({ name, step, ms: [], cpu: [] }));
  try {
    for (let run = 0; run < WARM_UP + RUNS; run++) {
      for (const { step, ms, cpu } of runs) {
        const before = process.cpuUsage();
        const took = await timed(step);
        const { user, system } = process.cpuUsage(before);
        if (run < WARM_UP) continue;
        ms.push(took);
        cpu.push((user + system) / 1000);
      }
    }
  } finally {
    await close();
  }
  console.log(`A create of 20 KB: medians of ${RUNS}. CPU time includes the database's thread`);
  const describe = ({ name, ms, cpu }) => ({
    name,
    ms: round(median(ms)),
    'CPU ms': round(median(cpu)),
    'share of CPU': round(median(cpu) / median(runs.at(-1).cpu)),
  });
  console.table(runs.map(describe));
}

async function create({ siteUrl }) {
  const reply = await fetch(`${siteUrl}/api/v1/pastes`, { method: 'POST', body: PASTE });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

function* hashList() {
  for (let left = Number(flags.hashes); left > 0; left -= 1000) {
    yield Buffer.from(
      randomBytes(32 * Math.min(1000, left))
        .toString('hex')
        .replace(/.{64}/g, '$&\n'),
    );
  }
}

async function importing() {
  const server = await startServer(path.join(folder, 'import'), { ...HIGH, ADMIN_TOKEN });
  try {
    /** One at a time, with a rest between, as a busy site's creates would come. */
    async function createsWhile(more) {
      const ms = [];
      while (more(ms.length)) {
        ms.push(await timed(() => create(server)));
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      return ms.sort((a, b) => a - b);
    }
    await createsWhile((made) => made < 30);
    const before = await createsWhile((made) => made < 100);
    let done = false;
    const started = performance.now();
    const imported = fetch(`${server.siteUrl}/api/v1/admin/blocklist/import?reason=Benchmark`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${ADMIN_TOKEN}` },
      body: ReadableStream.from(hashList()),
      duplex: 'half',
    }).finally(() => (done = true));
    const [reply, during] = await Promise.all([imported, createsWhile(() => !done)]);
    console.log(`${await reply.text()} in ${Math.round((performance.now() - started) / 1000)} s`);
    const after = await createsWhile((made) => made < 100);

    const describe = ([when, ms]) => ({
      when,
      'median ms': round(median(ms)),
      '÷ before': round(median(ms) / median(before)),
      'p95 ms': round(ms[Math.floor(ms.length * 0.95)]),
    });
    console.table(Object.entries({ before, during, after }).map(describe));
  } finally {
    await server.stop();
  }
}

try {
  for (const [name, measure] of Object.entries({ checks, import: importing })) {
    if (!flags.only || flags.only.split(',').includes(name)) await measure();
  }
  console.log(hardware());
} finally {
  fs.rmSync(folder, { recursive: true });
}
