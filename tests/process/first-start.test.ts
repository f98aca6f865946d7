import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { canWatchMemory, statusMiB } from '../support/memory';
import { startServer } from '../support/server';

async function firstStart() {
  const server = await startServer({ mount: 'withoutFlags', dataDir: scratchFolder() });
  onTestFinished(() => server.stop().then(() => remove(server.dataDir)));
  return server;
}

test('each installation gets its own id and secret from the same build', async () => {
  const servers = await Promise.all([firstStart(), firstStart()]);
  for (const file of ['bodies/installation-id', 'auth-secret']) {
    const [one, other] = servers.map(({ dataDir }) =>
      fs.readFileSync(path.join(dataDir, file), 'utf8'),
    );
    expect(one).not.toBe(other);
  }
  const client = clientOf(servers[0]);
  expect((await client.raw(await client.create('text'))).text).toBe('text');
});

test.runIf(canWatchMemory)('it peaks under 500 MB, and idles under 300', async () => {
  const { pid, output } = await firstStart();
  await expect.poll(() => statusMiB(pid, 'VmRSS')).toBeLessThan(300);
  expect(statusMiB(pid, 'VmHWM')).toBeLessThan(500);
  // V8 only prints a complaint about a flag that it no longer has.
  expect(output()).not.toMatch(/unrecognized flag|illegal value/);
});
