// Instances in this process, so that a test can look at each layer and step the change feed itself.
import path from 'node:path';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ANONYMOUS } from '@/lib/callers/caller';
import { ChangeFeed } from '@/lib/infra/cache/change-feed';
import { parseConfig } from '@/lib/infra/config/config';
import { createLogger } from '@/lib/infra/log/log';
import { openServices } from '@/lib/wiring/open-services';
import { openPaste } from '@/lib/pastes/access';
import { plainBody } from '@/lib/pastes/body/read';
import { createPaste } from '@/lib/pastes/create-paste';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { purgeEnded } from '@/lib/pastes/purge';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { query, startPostgres } from '../../scripts/stack/postgres.mjs';
import { startRedisCluster } from '../../scripts/stack/redis.mjs';
import { times } from '../support/client';
import { freePort } from '../support/server';
import { newClient, refusalOf } from '../support/services';
import { hasStack, realStack } from '../support/stack';

async function instance(env) {
  for (const name of ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY']) vi.stubEnv(name, env[name]);
  const { services, close } = await openServices(parseConfig(env), createLogger('silent'));
  onTestFinished(close);
  const feed = services.sharedCache && new ChangeFeed(services, services.sharedCache);
  const trusted = () => feed.applyNewChanges().then(() => services.sharedCache.isTrusted);
  const catchUp = () => expect.poll(trusted).toBe(true);
  if (feed) await catchUp();

  const options = parsePasteOptions([]);
  return {
    ...services,
    catchUp,
    create: (text) =>
      createPaste(services, {
        caller: ANONYMOUS,
        client: newClient(),
        sent: Buffer.from(text),
        options,
        password: null,
        idempotencyKey: null,
      }),
    remove: ({ id, deleteToken }) => deletePaste(services, id, deleteToken),
    async read({ id }) {
      const paste = await openPaste(services, id, {
        want: 'reveal',
        caller: ANONYMOUS,
        password: null,
      });
      return new Response(await plainBody(services, paste)).text();
    },
  };
}

describe.runIf(hasStack)('on real servers', () => {
  const stack = realStack();
  const withoutRedis = async (more) => ({
    ...(await stack.newInstallation()),
    REDIS_URL: '',
    ...more,
  });

  describe.each([
    ['one Redis', () => stack.redis.url],
    [
      'a Redis cluster',
      async () => {
        const cluster = await startRedisCluster(path.join(stack.folder, 'cluster'));
        onTestFinished(cluster.stop);
        return cluster.url;
      },
    ],
  ])('%s', (_name, redisUrl) => {
    test('serves what another instance wrote, and never lets an ended paste back', async () => {
      const env = { ...(await stack.newInstallation()), REDIS_URL: await redisUrl() };
      const [a, b] = await Promise.all([instance(env), instance(env)]);
      const pastes = await times(12, (at) => a.create(`text ${at}`));
      const rows = await a.db.findPastes(pastes.map(({ id }) => id));
      for (const row of rows) {
        await expect.poll(() => b.sharedCache.findBody(row)).not.toBeNull();
        expect(await b.sharedCache.find(row.id)).toEqual({ version: 1, paste: row });
      }

      const behind = [vi.spyOn(b.db, 'findPastes'), vi.spyOn(b.blobs, 'get')];
      expect(await Promise.all(pastes.map(b.read))).toEqual(pastes.map((_, at) => `text ${at}`));
      for (const call of behind) expect(call).not.toHaveBeenCalled();

      // As a reader would that fetched each just before it ended.
      await Promise.all(pastes.map(a.remove));
      for (const row of rows) {
        await b.sharedCache.offerRow(row);
        await b.sharedCache.offerBody(row, Buffer.from('stale'));
        expect(await refusalOf(() => b.read(row))).toBe('gone');
        expect(await b.sharedCache.findBody({ ...row, version: 2 })).toBeNull();
      }
    });
  });

  test('a Redis that refuses writes is bypassed until it has caught up on what it missed', async () => {
    const a = await instance(await stack.newInstallation());
    const paste = await a.create('text');
    await expect.poll(() => a.sharedCache.find(paste.id)).toMatchObject({ version: 1 });
    await stack.redis.command('CONFIG', 'SET', 'min-replicas-to-write', 1);
    await a.remove(paste);
    expect([a.sharedCache.isTrusted, await a.sharedCache.probe()]).toEqual([false, false]);

    await stack.redis.command('CONFIG', 'SET', 'min-replicas-to-write', 0);
    await a.catchUp();
    expect(await a.sharedCache.find(paste.id)).toEqual({ version: 2, paste: null });
  });

  test('an ending that was slow to commit, and that Redis was never told of, still reaches it', async () => {
    const env = await stack.newInstallation();
    const [a, b] = [await instance(env), await instance(env)];
    const paste = await b.create('text');
    await expect.poll(() => b.sharedCache.find(paste.id)).toMatchObject({ version: 1 });
    const ending = { expiresAt: new Date(), eraseAt: new Date(), endReason: 'deleted' };
    await a.db.endPaste(paste.id, 1, ending, new Date(Date.now() - 20_000));

    vi.spyOn(a.sharedCache, 'raise').mockResolvedValue(false);
    await purgeEnded(a, { subjectId: paste.id });
    await b.catchUp();
    expect(await refusalOf(() => b.read(paste))).toBe('gone');
  });

  test.each(['America/New_York', 'Asia/Kolkata'])(
    'times mean the same to every query, on a Postgres that keeps the time of %s',
    async (zone) => {
      const env = await withoutRedis();
      const name = new URL(env.DATABASE_URL).pathname.slice(1);
      await query(env.DATABASE_URL, `ALTER DATABASE "${name}" SET timezone = '${zone}'`);
      const a = await instance(env);
      const { id } = await a.create('text');

      const now = new Date();
      await a.db.endPaste(id, 1, { expiresAt: now, eraseAt: now, endReason: 'deleted' }, now);
      expect(await a.db.findPastes([id])).toMatchObject([{ expiresAt: now }]);
      expect(await a.db.claimEvents('paste.ended', 1, now, now)).toMatchObject([
        { subjectId: id, createdAt: now },
      ]);
      expect(await a.db.claimErasable(now, 1)).toMatchObject([{ id }]);
    },
  );

  test('a replica is read while it keeps up, and not when it lags or is gone', async () => {
    const env = await withoutRedis();
    const a = await instance(env);
    const standby = await startPostgres(path.join(stack.folder, 'standby'), {
      replicaOf: stack.postgres,
    });
    onTestFinished(() => standby.stop());
    const b = await instance({ ...env, DATABASE_REPLICA_URL: standby.urlOf(env.S3_BUCKET) });
    const [paste, kept] = [await a.create('text'), await a.create('kept')];

    const onPrimary = vi.spyOn(b.db, 'findPastes');
    const primaryQueries = async () => (
      onPrimary.mockClear(),
      await b.read(paste),
      onPrimary.mock.calls.length
    );
    await expect.poll(primaryQueries).toBe(0);

    await query(standby.urlOf(), 'SELECT pg_wal_replay_pause()');
    expect(await b.read(await a.create('not there yet'))).toBe('not there yet');
    await a.remove(paste);
    await new Promise((resolve) => setTimeout(resolve, b.replica.maxLagMs + 1));
    expect(await refusalOf(() => b.read(paste))).toBe('gone');

    await standby.stop();
    expect(await b.read(kept)).toBe('kept');
  });

  test('a stuck Postgres fails calls in time, within the pool, and loses no later write', async () => {
    const env = await withoutRedis({ DATABASE_TIMEOUT: '2s', DATABASE_POOL_SIZE: '2' });
    const a = await instance(env);
    const paste = await a.create('text');
    const sessions = `SELECT pid FROM pg_stat_activity WHERE application_name = 'pastewell' AND datname = current_database()`;

    const locker = new pg.Client(env.DATABASE_URL);
    await locker.connect();
    await locker.query('BEGIN; LOCK outbox');
    const stuck = times(4, () => refusalOf(() => a.remove(paste)));
    await expect.poll(async () => (await query(env.DATABASE_URL, sessions)).length).toBe(2);
    // Frozen inside their transactions, they cannot even report their own time limit.
    const frozen = await query(env.DATABASE_URL, sessions);
    for (const { pid } of frozen) process.kill(pid, 'SIGSTOP');
    expect(await stuck).toEqual(Array(4).fill('fault'));
    for (const { pid } of frozen) process.kill(pid, 'SIGCONT');
    await locker.end();

    await expect.poll(() => a.db.installationId()).toBeDefined();
    const later = await times(5, () => a.create('later'));
    const committed = await query(
      env.DATABASE_URL,
      'SELECT id FROM pastes WHERE end_reason IS NULL',
    );
    expect(committed.map(({ id }) => id).sort()).toEqual(
      [paste, ...later].map(({ id }) => id).sort(),
    );
  });

  test('a server that cannot be used stops the start, and is named', async () => {
    const env = await withoutRedis();
    const nowhere = `postgres://user:not-to-show@127.0.0.1:${await freePort()}/none`;
    await expect(instance({ ...env, DATABASE_URL: nowhere })).rejects.toThrow(
      /^(?!.*not-to-show).*Check DATABASE_URL/,
    );
    await expect(instance({ ...env, AWS_SECRET_ACCESS_KEY: 'wrong' })).rejects.toThrow(
      /S3_BUCKET cannot be read/,
    );

    await (await instance(env)).create('text');
    const elsewhere = await stack.minio.createBucket('elsewhere');
    await expect(instance({ ...env, ...elsewhere })).rejects.toThrow(/no installation id/);
  });
});
