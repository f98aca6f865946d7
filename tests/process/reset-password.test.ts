import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { accountsOf, answer, secretOf } from '../support/accounts';
import { clientOf } from '../support/client';
import { newDataDir, remove, scratchFolder } from '../support/data-dir';
import { pastewell } from '../support/operator';
import { startServer } from '../support/server';

const resetPassword = ({ dataDir, port }, username) =>
  pastewell({ DATA_DIR: dataDir, PORT: `${port}` }, 'reset-password', username);

test('pastewell reset-password prints a link that works, with the server running or stopped', async () => {
  const dataDir = await newDataDir();
  const server = await startServer({ dataDir });
  onTestFinished(async () => (await server.stop(), remove(dataDir)));
  const client = clientOf(server);
  const { newAccount, newToken } = accountsOf({ server, client });
  const { username } = await newAccount();

  async function expectToWork({ code, stdout, stderr }, newPassword) {
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(new RegExp(`^${server.siteUrl}/reset#[\\w-]+\\n$`));
    const token = secretOf({ url: stdout });
    await answer(client.api('POST', 'password-resets/complete', {}, { token, newPassword }));
    await newToken({ username, password: newPassword });
  }

  await expectToWork(await resetPassword(server, username.toUpperCase()), 'while running');
  for (const name of ['nobody', '日本/?']) {
    expect(await resetPassword(server, name)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^There is no user of that name.*\n$/),
    });
  }

  // Killed, so that its note of where it listens is left behind.
  await server.signal('SIGKILL');
  const printed = await resetPassword(server, username);
  Object.assign(server, await startServer({ dataDir, port: server.port }));
  await expectToWork(printed, 'while stopped');
});

test('pastewell reset-password makes no database in a folder that has none', async () => {
  const dataDir = scratchFolder();
  onTestFinished(() => remove(dataDir));
  const { code, stderr } = await resetPassword({ dataDir, port: '' }, 'anyone');
  expect([code, fs.readdirSync(dataDir)]).toEqual([1, []]);
  expect(stderr).toContain('Set DATA_DIR');
});
