// The production stack on loopback, from installed programs. Its data goes when it stops.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from './run.mjs';
import { prepareAndBuild } from './setup.mjs';
import { Daemon } from './stack/daemon.mjs';
import { findProgram, STACK_PROGRAMS } from './stack/programs.mjs';

const storesOnly = process.argv.includes('--stores');
const missing = STACK_PROGRAMS.slice(0, storesOnly ? 3 : undefined).filter(
  (name) => !findProgram(name),
);
if (missing.length > 0) {
  console.error(`The stack needs ${missing.join(', ')} on the PATH. See docs/developing.md.`);
  process.exit(1);
}

await prepareAndBuild();
const { startStores } = await import('./stack/stores.mjs');
const { startSite } = await import('./stack/site.mjs');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-stack-'));
const running = [];
async function stop() {
  for (const part of running.splice(0).reverse()) await part.stop();
  fs.rmSync(folder, { recursive: true, force: true });
  process.exit(0);
}
process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop);

const stores = await startStores(folder);
running.push(stores);
const installation = await stores.install('pastewell');

async function startApp(port, settings) {
  const env = {
    ...process.env,
    ...installation,
    ...settings,
    PORT: `${port}`,
    NODE_ENV: 'production',
  };
  const app = new Daemon({
    program: 'node',
    args: ['dist/server.js'],
    options: { cwd: root, env },
    isReady: async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).ok,
  });
  const started = app.start();
  app.child.stdout.pipe(process.stdout);
  app.child.stderr.pipe(process.stderr);
  return started;
}

if (storesOnly) {
  console.error('Postgres, Redis and MinIO are running. To use them, put these in .env:');
  for (const [name, value] of Object.entries(installation)) console.log(`${name}=${value}`);
} else {
  const site = await startSite(folder, Number(process.env.PORT ?? 3000), startApp);
  running.push(site);
  console.error(`Two instances are behind Varnish and HAProxy at ${site.siteUrl}`);
}
