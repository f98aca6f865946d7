// Next reloads pages and components in place. A change to the server's own code restarts it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';
import { prepare } from './setup.mjs';

await prepare();
const { context } = await import('esbuild');
const { bundleClient, screensBundle, serverBundle } = await import('./bundle-server.mjs');
const { bundleEmbedWorker } = await import('./bundle-embed-worker.mjs');
await bundleEmbedWorker();
await bundleClient();

// dist/ is about to stop matching the production build.
fs.rmSync(path.join(root, 'dist/build.stamp'), { force: true });

let server;
let restarts = Promise.resolve();

async function stopServer() {
  if (!server || server.exitCode !== null || server.signalCode !== null) return;
  server.kill('SIGTERM');
  await once(server, 'exit');
}

async function restartServer() {
  await stopServer();
  const args = ['--enable-source-maps', '--import', './scripts/offline-next.mjs', 'dist/server.js'];
  server = spawn(process.execPath, args, {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'development' },
  });
}

const restartOnChange = {
  name: 'restart',
  setup(build) {
    build.onEnd(({ errors }) => {
      if (errors.length === 0) restarts = restarts.then(restartServer);
    });
  },
};

// The server imports the screens again when they change.
const screens = await context(screensBundle);
await screens.watch();
const bundler = await context({
  ...serverBundle,
  plugins: [...serverBundle.plugins, restartOnChange],
});
await bundler.watch();

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, async () => {
    await Promise.all([bundler.dispose(), screens.dispose()]);
    await restarts.then(stopServer);
    process.exit(0);
  });
}
