import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newDataDir, remove, root } from '../support/data-dir';
import { bareEnvironment, freePort, NODE_FLAGS } from '../support/server';

/** A pipe whose reader is there, and has stopped reading. */
function fullPipe(file) {
  execFileSync('mkfifo', [file]);
  const pipe = fs.openSync(file, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);
  onTestFinished(() => fs.closeSync(pipe));
  expect(() => {
    for (;;) fs.writeSync(pipe, Buffer.alloc(4096));
  }).toThrow('EAGAIN');
  return pipe;
}

test.skipIf(process.platform === 'win32')(
  'a server whose log is not being read still serves, and still stops',
  async () => {
    const [port, dataDir] = [await freePort(), await newDataDir()];
    const server = spawn(process.execPath, [...NODE_FLAGS, 'dist/server.js'], {
      cwd: root,
      env: { ...bareEnvironment(), PORT: `${port}`, DATA_DIR: dataDir },
      stdio: ['ignore', fullPipe(path.join(dataDir, 'log')), 'ignore'],
    });
    const exited = once(server, 'exit');
    onTestFinished(async () => {
      server.kill('SIGKILL');
      await exited;
      remove(dataDir);
    });

    const ready = async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status;
    await expect.poll(ready, { timeout: 60_000 }).toBe(200);
    server.kill('SIGTERM');
    await expect.poll(() => server.exitCode, { timeout: 30_000 }).toBe(0);
  },
);
