import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startMinio } from '../../scripts/stack/minio.mjs';
import { query, startPostgres } from '../../scripts/stack/postgres.mjs';
import { accountsOf, putFile } from '../support/accounts';
import { clientOf, expectProblem, statusEverywhere, withPassword } from '../support/client';
import { freePort } from '../support/server';
import { hasStack, realStack } from '../support/stack';
import { report, seconds, startLoad, untilOtherJobsAreDone } from './load';

describe.runIf(hasStack)('a second region', () => {
  const stack = realStack();
  let env, site, client, abroad, standby, second, secondPort;

  beforeAll(async () => {
    abroad = await startMinio(path.join(stack.folder, 'abroad'));
    const bucket = await abroad.createBucket('abroad');
    env = {
      ...(await stack.newInstallation()),
      S3_REPLICA_BUCKET: bucket.S3_BUCKET,
      S3_REPLICA_ENDPOINT: bucket.S3_ENDPOINT,
    };
    secondPort = await freePort();
    site = await stack.startSite(env, { SECOND_REGION: `127.0.0.1:${secondPort}` });
    client = clientOf(site);
    standby = await startPostgres(path.join(stack.folder, 'standby'), {
      replicaOf: stack.postgres,
    });
    const settings = {
      ...site.apps[0].settings,
      PORT: `${secondPort}`,
      REDIS_URL: '',
      READ_ONLY: 'true',
      DATABASE_URL: standby.urlOf(env.S3_BUCKET),
    };
    second = await stack.startInstance(settings, { port: secondPort });
  });
  afterAll(() => Promise.all([site, second, standby, abroad].map((part) => part.stop())));

  async function copiesOf({ id }) {
    const { Contents = [] } = await abroad.s3.send(new ListObjectsV2Command({ Bucket: 'abroad' }));
    return Contents.filter(({ Key }) => Key.includes(id)).length;
  }

  async function untilCaughtUp() {
    await untilOtherJobsAreDone(env.DATABASE_URL);
    const [{ position }] = await query(env.DATABASE_URL, 'SELECT pg_current_wal_lsn() AS position');
    await expect
      .poll(() =>
        query(standby.urlOf(), 'SELECT pg_last_wal_replay_lsn() >= $1 AS done', [position]),
      )
      .toEqual([{ done: true }]);
  }

  test('gets every body, serves it when the home bucket is down, and loses it to an erasure', async () => {
    const accounts = accountsOf({ server: site, client });
    const { headers } = await accounts.newAccount();
    const file = await accounts.reserve(headers, { size: 4 });
    await putFile(file, 'file');
    await client.api('POST', `uploads/${file.id}/complete`, headers);
    const doomed = await client.create('doomed');
    await untilCaughtUp();
    expect([await copiesOf(file), await copiesOf(doomed)]).toEqual([1, 1]);

    await stack.minio.stop();
    expect((await client.reveal(file)).text).toBe('file');
    await client.remove(doomed);
    expectProblem(await client.runJob('sweep'), 503, 'unavailable');
    expect(await copiesOf(doomed)).toBe(0);
    await stack.minio.start();
    await expect.poll(async () => (await client.runJob('sweep')).json).toMatchObject({ failed: 0 });
    expect(
      await query(env.DATABASE_URL, 'SELECT body_key FROM pastes WHERE id = $1', [doomed.id]),
    ).toEqual([{ body_key: null }]);
  });

  test('reads what it has, and answers 503 to a miss, a write and a burn', async () => {
    const there = clientOf(second);
    const [plain, burn] = [
      await client.create('plain'),
      await client.create('once', { burn: true }),
    ];
    const guarded = await client.create('guarded', {}, withPassword('pw'));
    const files = ['a.txt', 'b/c.txt'].map((name) => ({ name, content: name }));
    const { json: edited } = await client.api(
      'POST',
      'pastes/json',
      { 'X-Delete-Token': plain.deleteToken },
      { files, revises: plain.id },
    );
    await untilCaughtUp();

    expect(await copiesOf(edited)).toBe(1);
    const { items } = (await there.api('GET', `pastes/${plain.id}/versions`)).json;
    expect(items).toMatchObject([{ id: plain.id }, { files: [{ name: 'a.txt' }, {}] }]);
    expect((await there.raw({ id: `${edited.id}/b/c.txt` })).text).toBe('b/c.txt');
    expect((await there.get(`/latest/${plain.id}`)).headers.location).toContain(edited.id);
    expect(await statusEverywhere(there, plain)).toEqual([200]);
    expect((await there.raw(plain)).headers['cache-control']).toBe(
      'public, max-age=60, s-maxage=60',
    );
    expect((await there.reveal(guarded, withPassword('pw'))).text).toBe('guarded');
    expect(await statusEverywhere(there, { id: 'NotHereYet123456' })).toEqual([503]);
    for (const reply of [there.post('text'), there.remove(plain), there.reveal(burn)])
      expectProblem(await reply, 503, 'unavailable');
    expect((await client.reveal(burn)).text).toBe('once');
    expect(second.log()).not.toMatch(/read-only transaction|Job failed/);
  });

  test('takes over the views when the home region stops', async () => {
    const load = startLoad(site);
    onTestFinished(load.stop);
    await load.seed(10);
    await load.untilHealthy();
    // Replication is asynchronous, so only what has arrived is promised to be there.
    await load.stopWrites();
    await untilCaughtUp();

    const views = ['read', 'edge read', 'page'];
    for (const [name, parts] of [
      ['its stores', [stack.postgres, stack.redis, stack.minio]],
      ['the rest', [...site.apps, site.varnish]],
    ]) {
      const began = Date.now();
      await Promise.all(parts.map((part) => part.stop('SIGKILL')));
      // Longer than any instance at home can go on from its own cache.
      await sleep(1000);
      await load.untilHealthy(Date.now(), views);
      const lastFailure = Math.max(
        began,
        ...load.failuresSince(began).map(({ endedAt }) => endedAt),
      );
      report(
        `home region, ${name} killed: views were whole again after ${seconds(lastFailure - began)}`,
      );
    }
    await load.stop();
    await load.audit(
      second,
      load.pastes.filter(({ burn, fate }) => !burn || fate.endedAt),
    );
    expectProblem(await client.post('text'), 503, 'unavailable');
  });

  test('takes writes once it is promoted', async () => {
    await query(standby.urlOf(), 'SELECT pg_promote()');
    await second.stop();
    const {
      S3_REPLICA_BUCKET: S3_BUCKET,
      S3_REPLICA_ENDPOINT: S3_ENDPOINT,
      ...rest
    } = second.settings;
    second = await stack.startInstance(
      { ...rest, S3_BUCKET, S3_ENDPOINT, READ_ONLY: 'false', CDN: '' },
      { port: secondPort },
    );
    await expect.poll(async () => (await client.post('text')).status).toBe(201);
    expect((await client.raw(await client.create('promoted'))).text).toBe('promoted');
  });
});
