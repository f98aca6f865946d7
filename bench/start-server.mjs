import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** The built app on a free port, taking pastes of up to 10 MiB from anyone. */
export async function startServer(dataDir, settings = {}) {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');

  const env = {
    PATH: process.env.PATH,
    NODE_ENV: 'production',
    PORT: port,
    DATA_DIR: dataDir,
    MAX_ANONYMOUS_BYTES: '10MiB',
    RATE_LIMITS: 'off',
    ...settings,
  };
  const child = spawn(process.execPath, ['dist/server.js'], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  const isReady = () =>
    fetch(`http://127.0.0.1:${port}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await isReady())) {
    if (child.exitCode !== null) throw new Error('The server did not start. Run npm run build.');
    await sleep(200);
  }
  return { siteUrl: `http://localhost:${port}`, stop: () => (child.kill(), exited) };
}
