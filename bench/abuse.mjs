// What limits, screening and the blocklist cost. Build first: npm run build. It needs wrk.
import { execFile } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { build } from 'esbuild';
import { serverBundle } from '../scripts/bundle-server.mjs';
import { startServer } from './start-server.mjs';

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, hashes: { type: 'string', default: '1000000' } },
});
const ADMIN_TOKEN = randomBytes(24).toString('hex');
const HIGH = {
  RATE_LIMITS: 'on',
  RATE_LIMIT_READS: '1000000000/m',
  RATE_LIMIT_CREATES: '1000000000/m',
  RATE_LIMIT_TRAFFIC: '100000GB/d',
};
const PASTE = fs.readFileSync('node_modules/pg/lib/client.js').subarray(0, 20_000);

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const round = (value) => Number(value.toFixed(2));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The checks that `createPaste` makes, beside the whole of it, on the embedded database. */
async function checks() {
  const modules = {
    'infra/open-services': 'openServices',
    'infra/config/config': 'parseConfig',
    'infra/log': 'createLogger',
    'abuse/limits': 'limitCreate',
    'abuse/leak-check': 'findLeaks',
    'abuse/screen': 'screenCreator, refuseBlockedHash',
    'pastes/create-paste': 'createPaste',
    'shared/paste-options': 'parsePasteOptions',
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
    bytes: PASTE,
    options: app.parsePasteOptions([]),
    password: null,
  };
  const steps = {
    'limits and credentials': () =>
      app.limitCreate(services, client, caller).then(() => app.findLeaks(PASTE, 'utf-8')),
    'hash, blocklist and bans': () =>
      Promise.all([
        app.screenCreator(services, client, caller),
        app.refuseBlockedHash(services, createHash('sha256').update(PASTE).digest('hex')),
      ]),
    'the whole create': () => app.createPaste(services, request),
  };
  const runs = Object.entries(steps).map(([name, step]) => ({ name, step, ms: [], cpu: [] }));
  try {
    for (let run = 0; run < 150; run++) {
      for (const { step, ms, cpu } of runs) {
        const before = process.cpuUsage();
        ms.push(await timed(step));
        const { user, system } = process.cpuUsage(before);
        cpu.push((user + system) / 1000);
      }
    }
  } finally {
    await close();
  }
  console.log("A create of 20 KB: medians of 150. CPU time includes the database's thread");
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

async function withServers(settings, measure) {
  const servers = [];
  try {
    for (const [name, env] of Object.entries(settings))
      servers.push(await startServer(path.join(folder, name), env));
    await measure(servers);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

async function readsPerSecond({ rawUrl }) {
  const args = ['-t1', '-c32', '-d1s', '-H', 'Accept-Encoding: gzip', rawUrl];
  const { stdout } = await promisify(execFile)('wrk', args);
  if (stdout.includes('Non-2xx')) throw new Error(stdout);
  return Number(/Requests\/sec: +([\d.]+)/.exec(stdout)[1]);
}

const reads = () =>
  withServers({ off: {}, on: HIGH }, async (servers) => {
    const pastes = await Promise.all(servers.map(create));
    const pairs = [];
    for (let run = 0; run < 11; run++)
      pairs.push([await readsPerSecond(pastes[0]), await readsPerSecond(pastes[1])]);
    const warm = pairs.slice(2);
    console.log(`Hot raw reads a second: medians of ${warm.length} pairs`);
    console.table({
      'limits off': median(warm.map(([off]) => off)),
      'limits on': median(warm.map(([, on]) => on)),
      'on ÷ off': round(median(warm.map(([off, on]) => on / off))),
    });
  });

function* hashList() {
  for (let left = Number(flags.hashes); left > 0; left -= 1000) {
    yield Buffer.from(
      randomBytes(32 * Math.min(1000, left))
        .toString('hex')
        .replace(/.{64}/g, '$&\n'),
    );
  }
}

const importing = () =>
  withServers({ on: { ...HIGH, ADMIN_TOKEN } }, async ([server]) => {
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
  });

try {
  for (const [name, measure] of Object.entries({ checks, reads, import: importing })) {
    if (!flags.only || flags.only.split(',').includes(name)) await measure();
  }
  console.log(
    `${os.availableParallelism()} × ${os.cpus()[0].model}, load average ${os.loadavg()[0]}`,
  );
} finally {
  fs.rmSync(folder, { recursive: true });
}
