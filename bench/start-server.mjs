import path from 'node:path';
import { root } from '../scripts/run.mjs';
import { Daemon, freePort } from '../scripts/stack/daemon.mjs';

/** The built app, taking pastes of up to 10 MiB from anyone. It can be stopped and started again. */
export async function startServer(dataDir, settings = {}, nodeFlags = []) {
  const port = settings.PORT ?? (await freePort());
  const env = {
    NODE_ENV: 'production',
    PORT: port,
    DATA_DIR: dataDir,
    MAX_ANONYMOUS_BYTES: '10MiB',
    RATE_LIMITS: 'off',
    ...settings,
  };
  const daemon = await new Daemon({
    program: process.execPath,
    args: [...nodeFlags, path.join(root, 'dist/server.js')],
    // From a folder with no .env, which could name a real database.
    options: { env, cwd: import.meta.dirname, stdio: ['ignore', 'ignore', 'pipe'] },
    isReady: async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).ok,
  }).start();
  const stop = () => Daemon.prototype.stop.call(daemon, 'SIGTERM');
  return Object.assign(daemon, { port, siteUrl: `http://localhost:${port}`, stop });
}
