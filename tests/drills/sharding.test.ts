import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { migrate } from '@/lib/infra/db/migrate';
import { withSession } from '@/lib/infra/db/postgres/open-postgres';
import { query } from '../../scripts/stack/postgres.mjs';
import { contract } from '../contract/contract';
import { matrix } from '../contract/matrix';
import { clientOf, times } from '../support/client';
import { pastewell } from '../support/operator';
import { MIGRATIONS } from '../support/services';
import { realStack } from '../support/stack';
import { acrossShards } from './across-shards';
import { hasCitus, installationsOn, shard, urlOf, WORKERS } from './citus-cluster';
import { report, seconds, startLoad, untilOtherJobsAreDone } from './load';

describe.runIf(hasCitus)('on Citus', { timeout: 600_000 }, () => {
  const stack = realStack();
  const install = installationsOn(stack);

  test('a worker that is short of processes stops the command, which says what to do', async () => {
    const [env, [worker], others] = [await install(), WORKERS, []];
    const sql = (text, name) => query(urlOf(worker, name), text);
    const dropOthers = async () => {
      for (const name of others.splice(0)) await sql(`DROP DATABASE ${name} WITH (FORCE)`);
    };
    onTestFinished(dropOthers);
    /** Citus keeps a process for each database that has it, from that database's next query. */
    async function leaveRoomFor(processes) {
      const FREE = `SELECT current_setting('max_worker_processes')::int - count(*)::int AS free
        FROM pg_stat_activity WHERE backend_type ~ '^(Citus|logical replication launcher)'`;
      const free = async () => (await sql(FREE))[0].free;
      for (let before = await free(); before > processes; before--) {
        const name = `other_${randomBytes(4).toString('hex')}`;
        await sql(`CREATE DATABASE ${name}`);
        others.push(name);
        await sql('CREATE EXTENSION citus', name);
        await sql('SELECT FROM pg_dist_node', name);
        await expect.poll(free).toBeLessThan(before);
      }
    }
    const run = () => pastewell(env, 'shard', '--shards', '2', '--worker', worker);
    const remedy = new RegExp(`On ${worker}, max_worker_processes is \\d+ .* Set it to \\d+`);

    // The last process is taken after the first check, while a lock holds the command up.
    await sql('SELECT FROM pg_dist_node', new URL(env.DATABASE_URL).pathname);
    await pastewell(env, 'migrate');
    await leaveRoomFor(1);
    const locker = new pg.Client(env.DATABASE_URL);
    await locker.connect();
    await locker.query('BEGIN; LOCK pastes');
    const running = run();
    const waiting = "SELECT FROM pg_stat_activity WHERE query ~ '^SELECT create_distributed'";
    await expect.poll(() => query(env.DATABASE_URL, waiting)).toHaveLength(1);
    await leaveRoomFor(0);
    await locker.end();
    const stopped = await running;
    expect(stopped).toMatchObject({ code: 1, stderr: expect.stringMatching(remedy) });
    expect(stopped.stderr).toMatch(/Distributing pastes: \d+ s so far/);

    const refused = await run();
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(remedy) });
    expect(refused.stderr).not.toContain('Distributing');

    await dropOthers();
    expect(await shard(env, '--shards', '2', '--worker', worker)).toEqual([2]);
  });

  test('a write that waits while its table is distributed takes effect or fails, and is never skipped', async () => {
    const env = await install();
    const site = await stack.startInstance(env);
    onTestFinished(() => site.stop());
    const client = clientOf(site);
    const statuses = new Set();
    let isDone = false;
    async function useViews() {
      while (!isDone) {
        const { status, json: paste } = await client.post('text', { maxViews: 1000 });
        for (let left = 1000; status === 201 && left > 0 && !isDone; left--) {
          statuses.add((await client.reveal(paste)).status);
          await sleep(20);
        }
      }
    }
    const reading = times(4, useViews);
    await shard(env, '--shards', '2', '--worker', WORKERS[0]).finally(() => (isDone = true));
    await reading;
    expect([...statuses].filter((status) => status !== 503)).toEqual([200]);
    expect(await query(env.DATABASE_URL, 'SHOW citus.enable_fast_path_router_planner')).toEqual([
      { 'citus.enable_fast_path_router_planner': 'on' },
    ]);
  });

  describe('with two workers', () => {
    async function sharded(settings) {
      const env = await install(settings);
      await shard(env, '--shards', '4', '--worker', ...WORKERS.slice(0, 2));
      return env;
    }
    contract(async (env) => stack.startInstance(await sharded(env)), {
      startShared: async (env) => stack.startSite(await sharded(env)),
    });
    matrix(async (env) => stack.startSite(await sharded(env)));

    describe('across shards', () => {
      const server = {};
      beforeAll(async () => {
        Object.assign(server, await stack.startSite(await sharded({ ERASE_GRACE: '0' })));
      });
      afterAll(() => server.stop());
      acrossShards({ server, client: clientOf(server) });
    });
  });

  test('sharding a running site, and rebalancing onto a third worker, loses nothing', async () => {
    const env = await install({ SWEEP_INTERVAL: '5s' });
    const site = await stack.startSite(env);
    const load = startLoad(site);
    onTestFinished(() => load.stop().then(site.stop));
    await load.seed(200);
    expect(await shard(env)).toEqual([]);

    for (const [workers, placement] of [
      [WORKERS.slice(0, 2), [6, 6]],
      [WORKERS.slice(2), [4, 4, 4]],
    ]) {
      const began = Date.now();
      expect(await shard(env, '--shards', '12', '--worker', ...workers)).toEqual(placement);
      report(
        `onto ${placement.length} workers: took ${seconds(Date.now() - began)}; ${load.summary(began)}`,
      );
      await load.untilHealthy();
      expect(load.failuresSince(began, ['read', 'edge read', 'page'])).toEqual([]);
    }
    await load.stop();
    await untilOtherJobsAreDone(env.DATABASE_URL);
    await load.audit(await stack.startWitness(env));
    report(load.checked());
    expect(
      await query(env.DATABASE_URL, "SELECT pg_relation_size('pastes')::int AS bytes"),
    ).toEqual([{ bytes: 0 }]);

    const [archive, unsharded] = [
      path.join(stack.folder, 'all.tar'),
      await stack.newInstallation(),
    ];
    // A write that failed may have left its body. No other fault is allowed.
    const verified = await pastewell(env, 'verify');
    const faults = verified.stdout.split('\n').filter((line) => line.includes('\t'));
    const isAcknowledged = (line) => load.pastes.some(({ id }) => line.includes(id));
    expect(faults.filter((line) => !line.includes('\tno row\t') || isAcknowledged(line))).toEqual(
      [],
    );
    expect(faults.length).toBeLessThanOrEqual(load.failuresSince(0, ['create', 'edit']).length);
    expect(verified.stdout + verified.stderr).toMatch(/Checked \d+ bodies/);
    expect(verified.code).toBe(faults.length > 0 ? 1 : 0);
    expect(await pastewell(env, 'backup', archive)).toMatchObject({ code: 0 });
    expect(await pastewell(unsharded, 'restore', archive)).toMatchObject({ code: 0 });
    const idsIn = ({ DATABASE_URL }) =>
      query(DATABASE_URL, 'SELECT id FROM pastes ORDER BY id COLLATE "C"');
    expect(await idsIn(unsharded)).toEqual(await idsIn(env));

    const later = path.join(stack.folder, 'migrations');
    fs.cpSync(MIGRATIONS, later, { recursive: true });
    fs.mkdirSync(path.join(later, '99990101000000_later'));
    fs.writeFileSync(
      path.join(later, '99990101000000_later/migration.sql'),
      `ALTER TABLE pastes ADD COLUMN later TEXT; CREATE INDEX ON pastes (later); UPDATE pastes SET later = id;
       ALTER TYPE end_reason ADD VALUE 'later'; ALTER TABLE users ADD COLUMN later TEXT;`,
    );
    const connection = { url: env.DATABASE_URL, timeoutMs: 10_000 };
    expect(await withSession(connection, (session) => migrate(session, later))).toEqual([
      '99990101000000_later',
    ]);
  });
});
