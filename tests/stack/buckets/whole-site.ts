import { randomBytes } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { query } from '../../../scripts/stack/postgres.mjs';
import { accountsOf, answer } from '../../support/accounts';
import { clientOf } from '../../support/client';
import { streamsOf } from '../../support/streams';

const FILE = randomBytes(300_000);

/** Starts a site, and makes a paste in each way that uses the bucket. `eraseAll` deletes them. */
export async function fillSite(stack, env) {
  const server = await stack.startInstance({
    ...env,
    REDIS_URL: '',
    SWEEP_INTERVAL: '1d',
    S3_TIMEOUT: '1m',
  });
  onTestFinished(server.stop);
  const client = clientOf(server);
  const { newAccount, reserve, upload } = accountsOf({ server, client });
  const { start, append, end } = streamsOf(server, client);
  const { headers } = await newAccount();
  const toCopy = () => query(env.DATABASE_URL, "SELECT 1 FROM outbox WHERE topic = 'paste.stored'");
  const untilReplicated = () => expect.poll(toCopy).toEqual([]);

  const text = await client.create('text');
  const file = await upload(headers, FILE);
  expect(new URL(file.uploadUrl).origin).toBe(env.S3_ENDPOINT);
  const neverSent = await reserve(headers, { size: 5 });
  const [sealed, live] = [await start(), await start()];
  for (const stream of [sealed, live]) {
    await answer(append(stream, 0, 'one\n'));
    await answer(append(stream, 4, 'two\n'));
  }
  await answer(end(sealed));
  await untilReplicated();

  expect([(await client.raw(text)).text, (await client.raw(sealed)).text]).toEqual([
    'text',
    'one\ntwo\n',
  ]);
  const part = await client.raw(file, { Range: 'bytes=70000-140000' });
  expect(part.bytes.equals(FILE.subarray(70_000, 140_001))).toBe(true);

  return async function eraseAll() {
    for (const paste of [text, file, neverSent, sealed, live])
      await answer(client.remove(paste), 204);
    await untilReplicated();
    expect(await answer(client.runJob('sweep'))).toMatchObject({ failed: 0 });
    expect(await answer(client.runJob('sweep?dryRun=true'))).toMatchObject({ due: 0 });
    expect(await client.countBodies()).toBe(0);
    expect(server.log()).not.toContain('"level":"error"');
  };
}
