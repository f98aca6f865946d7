// Runs the built app as a process of its own, on loopback, as an operator would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../scripts/stack/daemon.mjs';
import { newDataDir, remove, root } from './data-dir';

export { freePort };

export const ADMIN_TOKEN = 'an-admin-token-that-only-tests-use';

/** Most test servers end before optimising their JavaScript or WebAssembly would pay for itself. */
export const NODE_FLAGS = ['--no-opt', '--liftoff-only', '--wasm-lazy-validation'];
const NODE = [process.execPath, ...NODE_FLAGS];

const COMMANDS = {
  server: () => [...NODE, 'dist/server.js'],
  withoutFlags: () => [process.execPath, 'dist/server.js'],
  npm: () => ['npm', 'start'],
  next: (port) => [
    ...NODE,
    'node_modules/next/dist/bin/next',
    'start',
    '-H',
    '127.0.0.1',
    '-p',
    `${port}`,
  ],
};

/** Only what a process needs to run at all, so that the developer's own settings stay out. */
export function bareEnvironment() {
  const { PATH, HOME, TMPDIR, SystemRoot } = process.env;
  return { PATH, HOME, TMPDIR, SystemRoot, NODE_ENV: 'production' };
}

/** Starts the process without waiting for it. `env` may be a function of the port. */
export async function launch(options = {}) {
  const { mount = 'server', env = {} } = options;
  const port = options.port ?? (await freePort());
  const dataDir = options.dataDir ?? (await newDataDir());
  const settings = {
    PORT: `${port}`,
    DATA_DIR: dataDir,
    ADMIN_TOKEN,
    MIN_FREE_DISK: '0',
    RATE_LIMITS: 'off',
    // A test machine is often far busier than any server should be.
    OVERLOAD_LAG_MS: '0',
    ...(typeof env === 'function' ? env(port) : env),
  };
  const [command, ...args] = COMMANDS[mount](port);
  const child = spawn(command, args, { cwd: root, env: { ...bareEnvironment(), ...settings } });

  let [output, log] = ['', ''];
  child.stdout.on('data', (chunk) => ((output += chunk), (log += chunk)));
  child.stderr.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal);
  const killOnExit = () => child.kill('SIGKILL');
  process.once('exit', killOnExit);
  void exited.then(() => process.off('exit', killOnExit));

  const signal = (name) => (child.kill(name), exited);
  return {
    port,
    dataDir,
    settings,
    pid: child.pid,
    siteUrl: settings.APP_URL ?? `http://localhost:${port}`,
    contentUrl: settings.CONTENT_URL ?? settings.APP_URL ?? `http://127.0.0.1:${port}`,
    output: () => output,
    /** Standard output alone. */
    log: () => log,
    /** Resolves with the exit code, or the signal that ended it. */
    exited,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    signal,
    /** Ends it, and removes its data unless that was the caller's. */
    async stop() {
      await signal('SIGKILL');
      if (!options.dataDir) remove(dataDir);
    },
  };
}

export async function untilReady(server) {
  while (server.isRunning()) {
    const url = `http://127.0.0.1:${server.port}/readyz`;
    const reply = await fetch(url, { headers: { Connection: 'close' } }).catch(() => null);
    await reply?.text();
    if (reply?.ok) return server;
    await sleep(100);
  }
  await server.exited;
  throw new Error(`The server ended before it was ready:\n${server.output()}`);
}

export async function startServer(options = {}) {
  return untilReady(await launch(options));
}
