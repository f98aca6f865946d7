// Against a real Citus cluster, which no package offers. docs/developing.md says how to run this.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { migrate } from '@/lib/infra/db/migrate';
import { withSession } from '@/lib/infra/db/postgres/open-postgres';
import { query } from '../../scripts/stack/postgres.mjs';
import { contract } from '../contract/contract';
import { matrix } from '../contract/matrix';
import { pastewell } from '../support/operator';
import { MIGRATIONS } from '../support/services';
import { hasStack, realStack, untilJobsAreDone } from '../support/stack';
import { report, seconds, startLoad } from './load';

const { TEST_CITUS_URL, TEST_CITUS_WORKERS = '' } = process.env;
const WORKERS = TEST_CITUS_WORKERS.split(',');
if (!TEST_CITUS_URL)
  console.warn('Skipping the tests that need a Citus cluster at TEST_CITUS_URL.');

describe.runIf(hasStack && TEST_CITUS_URL)('on Citus', { timeout: 600_000 }, () => {
  const stack = realStack();
  const databases = [];
  const urlOf = (host, name) =>
    Object.assign(new URL(TEST_CITUS_URL), host && { host }, name && { pathname: name }).href;
  const onEveryNode = (work) => Promise.all([null, ...WORKERS].map(work));

  async function install(env) {
    const name = `pastewell_${randomBytes(4).toString('hex')}`;
    databases.push(name);
    await onEveryNode((host) => query(urlOf(host), `CREATE DATABASE ${name}`));
    for (const host of WORKERS) await query(urlOf(host, name), 'CREATE EXTENSION citus');
    return { ...(await stack.newInstallation()), DATABASE_URL: urlOf(null, name), ...env };
  }
  afterAll(async () => {
    for (const name of databases)
      await onEveryNode((host) => query(urlOf(host), `DROP DATABASE ${name} WITH (FORCE)`));
  });

  async function shard(env, ...args) {
    const { code, stdout, stderr } = await pastewell(env, 'shard', ...args);
    expect(code, stderr).toBe(0);
    return [...stdout.matchAll(/(\d+) shards/g)].map(([, count]) => Number(count));
  }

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
    await untilJobsAreDone(env.DATABASE_URL);
    await load.audit(await stack.startWitness(env));
    expect(
      await query(env.DATABASE_URL, "SELECT pg_relation_size('pastes')::int AS bytes"),
    ).toEqual([{ bytes: 0 }]);

    const [archive, unsharded] = [
      path.join(stack.folder, 'all.tar'),
      await stack.newInstallation(),
    ];
    expect(await pastewell(env, 'verify')).toMatchObject({ code: 0 });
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
