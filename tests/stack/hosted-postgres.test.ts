// Real Postgres, set up as the hosted ones are: TLS under a private authority, a user with a password,
// and for Aurora, log-position functions that give its refusals.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { commonQueries } from '@/lib/infra/db/database';
import { migrate } from '@/lib/infra/db/migrate';
import { checkReplica, openPostgres, withSession } from '@/lib/infra/db/postgres/open-postgres';
import { connectPool } from '@/lib/infra/db/postgres/pool';
import { WatchedReplica } from '@/lib/infra/db/postgres/replica';
import { parseConfig } from '@/lib/infra/config/config';
import { createLogger } from '@/lib/infra/log/log';
import { createPaste } from '@/lib/pastes/create-paste';
import { ANONYMOUS } from '@/lib/callers/caller';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { openServices } from '@/lib/wiring/open-services';
import { query, startPostgres, UNPRIVILEGED } from '../../scripts/stack/postgres.mjs';
import { remove, scratchFolder } from '../support/data-dir';
import { pastewell } from '../support/operator';
import { has } from '../support/programs';
import { freePort, launch } from '../support/server';
import { MIGRATIONS, newClient } from '../support/services';

const PASSWORD = 'not-to-show';
const AUTH_SECRET = 'a-secret-for-servers-on-loopback-only';
const HBA = `host all,replication postgres 127.0.0.1/32 trust
  hostssl all site,visitor 127.0.0.1/32 scram-sha-256`;

const refusing = (name, type, code, message) => `
  ALTER FUNCTION ${name} RENAME TO real_${name};
  CREATE FUNCTION pg_catalog.${name}() RETURNS ${type} LANGUAGE plpgsql
    AS $$ BEGIN RAISE '${message}' USING ERRCODE = '${code}'; END $$;`;
const unsupported = (name, type = 'pg_lsn') =>
  refusing(name, type, '0A000', `Function ${name}() is currently not supported for Aurora`);
const AURORA_READERS = [
  unsupported('pg_last_wal_replay_lsn'),
  unsupported('pg_last_wal_receive_lsn'),
  unsupported('pg_last_xact_replay_timestamp', 'timestamptz'),
].join('');
const AURORA_WRITER = refusing(
  'pg_current_wal_flush_lsn',
  'pg_lsn',
  '55000',
  "wal_level must be set to ''logical''",
);

describe.runIf(has('postgres') && has('openssl'))('a hosted Postgres', () => {
  let folder, primary, standby, plainStandby;
  const file = (name) => path.join(folder, name);
  const trusting = () => `sslmode=require&sslrootcert=${file('ca.pem')}`;
  const urlOf = ({ port }, changes = {}) => {
    const { user = `site:${PASSWORD}`, host = 'localhost', name = 'site' } = changes;
    return `postgres://${user}@${host}:${changes.port ?? port}/${name}?${changes.tls ?? trusting()}`;
  };
  const configOf = (url, replicaUrl = null) => ({
    url,
    replicaUrl,
    poolSize: 3,
    timeoutMs: 60_000,
  });
  const connecting = (url) => withSession(configOf(url), (session) => session.query('SELECT 1'));

  function recorded() {
    const lines = [];
    const log = createLogger('warn', { write: (line) => lines.push(JSON.parse(line).msg) });
    return { lines, log };
  }

  async function untilReplayed() {
    const [{ lsn }] = await query(primary.urlOf(), 'SELECT pg_current_wal_flush_lsn() AS lsn');
    const passed = (server) =>
      query(server.urlOf(), 'SELECT WHERE pg_last_wal_replay_lsn() >= $1', [lsn]);
    for (const server of [standby, plainStandby])
      await vi.waitUntil(async () => (await passed(server)).length > 0, 60_000);
  }

  async function newDatabase(name, sql = '') {
    await query(primary.urlOf(), `CREATE DATABASE ${name} OWNER site`);
    await withSession(configOf(urlOf(primary, { name })), (it) => migrate(it, MIGRATIONS));
    await query(primary.urlOf(name), sql);
    await untilReplayed();
  }

  beforeAll(async () => {
    folder = scratchFolder();
    fs.chmodSync(folder, 0o711);
    const certify = (name, more) =>
      execFileSync(
        'openssl',
        `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`
          .trim()
          .split(' '),
        { cwd: folder, stdio: 'ignore' },
      );
    certify('ca', '');
    certify('other', '');
    certify('db', '-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost');
    if (UNPRIVILEGED.uid) fs.chownSync(file('db.key'), UNPRIVILEGED.uid, UNPRIVILEGED.gid);
    fs.writeFileSync(file('hba.conf'), HBA);
    const settings = [
      'ssl=on',
      `ssl_cert_file=${file('db.pem')}`,
      `ssl_key_file=${file('db.key')}`,
      `hba_file=${file('hba.conf')}`,
    ];
    primary = await startPostgres(file('primary'), { settings });
    // In turn, since one base backup's checkpoint can remove the log that another is about to read.
    standby = await startPostgres(file('standby'), { settings, replicaOf: primary });
    plainStandby = await startPostgres(file('plain'), { replicaOf: primary });
    for (const user of ['site', 'visitor', 'outsider'])
      await query(primary.urlOf(), `CREATE USER ${user} PASSWORD '${PASSWORD}'`);
    await newDatabase('site');
  });
  afterAll(async () => {
    await Promise.all([primary, standby, plainStandby].map((server) => server?.stop()));
    remove(folder);
  });

  test.each([
    ['a private authority', () => ({ tls: 'sslmode=require' }), /sslrootcert=\/path/],
    ["the system's authorities", () => ({ tls: 'sslrootcert=system' }), /sslrootcert=\/path/],
    ['the wrong authority', () => ({ tls: `sslrootcert=${file('other.pem')}` }), /CA certificate/],
    ['a missing file', () => ({ tls: `sslrootcert=${file('none')}` }), /cannot be read \(ENOENT/],
    ['a folder for a file', () => ({ tls: `sslrootcert=${folder}` }), /cannot be read \(EISDIR/],
    ['another host name', () => ({ host: '127.0.0.1' }), /another host name/],
    ['no TLS', () => ({ tls: '' }), /Add sslmode=verify-full/],
    ['TLS that is not offered', () => ({ port: plainStandby.port }), /does not offer TLS/],
    ['a wrong password', () => ({ user: `site:${PASSWORD}-at-all` }), /user name or password/],
    ['no password', () => ({ user: 'site' }), /user name or password/],
    ['a user who is not let in', () => ({ user: `outsider:${PASSWORD}` }), /Allow it in pg_hba/],
    ['no such database', () => ({ name: PASSWORD }), /CREATE DATABASE/],
    ['a closed port', async () => ({ port: await freePort() }), /cannot be reached \(ECONNREF/],
  ])('a URL with %s is refused with the remedy', async (_, changes, remedy) => {
    const wrong = await changes();
    for (const [setting, attempt] of [
      ['DATABASE_URL', () => connecting(urlOf(primary, wrong))],
      ['DATABASE_REPLICA_URL', () => checkReplica(configOf(urlOf(primary), urlOf(standby, wrong)))],
    ]) {
      const { name, message } = await attempt().catch((error) => error);
      expect(name).toBe('StartupError');
      expect(message).toMatch(remedy);
      expect(message).toContain(setting);
      expect(message).not.toContain(PASSWORD);
    }
  });

  test('the remedies work', async () => {
    await expect(checkReplica(configOf(urlOf(primary), urlOf(standby)))).resolves.toBeUndefined();
    const byAddress = (ca) =>
      urlOf(primary, {
        host: '127.0.0.1',
        tls: `uselibpqcompat=true&sslmode=verify-ca&sslrootcert=${file(ca)}`,
      });
    expect((await connecting(byAddress('ca.pem'))).rows).toHaveLength(1);
    await expect(connecting(byAddress('other.pem'))).rejects.toThrow(/CA certificate/);
  });

  test('the server and the commands print the remedy, and nothing else', async () => {
    const untrusted = { tls: 'sslmode=require' };
    const env = { AUTH_SECRET, DATA_DIR: file('data'), DATABASE_URL: urlOf(primary, untrusted) };
    const remedy = /^[^\n]*Postgres's certificate.* DATABASE_URL with sslrootcert=.*\n$/;
    const server = await launch({ env, dataDir: env.DATA_DIR });
    expect(await server.exited).toBe(1);
    expect(server.output().replace(server.log(), '')).toMatch(remedy);
    expect(await pastewell(env, 'verify')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(remedy),
    });

    const both = { DATABASE_URL: urlOf(primary), DATABASE_REPLICA_URL: urlOf(standby, untrusted) };
    expect(await pastewell({ ...env, ...both }, 'verify')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('DATABASE_REPLICA_URL with sslrootcert='),
    });
  });

  test.each([
    ['is the primary', () => urlOf(primary), /not a standby/],
    ['names another database', () => urlOf(standby, { name: 'postgres' }), /this site's database/],
    ['may not read', () => urlOf(standby, { user: `visitor:${PASSWORD}` }), /may not read/],
  ])('a replica that %s says so', async (_, replicaUrl, remedy) => {
    const [config, { lines, log }] = [configOf(urlOf(primary), replicaUrl()), recorded()];
    const { replica, close } = await openPostgres(commonQueries, config, log);
    onTestFinished(close);
    await expect.poll(() => replica.problem).toMatch(remedy);
    await expect(checkReplica(config)).rejects.toThrow(replica.problem);
    expect([lines, replica.lagMs]).toEqual([[replica.problem], Infinity]);
  });

  test('a replica can be checked before the first start', async () => {
    const [url, replicaUrl] = [primary, standby].map((it) => urlOf(it, { name: 'postgres' }));
    await checkReplica(configOf(url, replicaUrl));
    await expect(checkReplica(configOf(url, url))).rejects.toThrow(/not a standby/);
  });

  test('a failover that briefly leaves DATABASE_URL on a standby starts no heartbeat', async () => {
    const [config, { log }] = [configOf(urlOf(primary), urlOf(standby)), recorded()];
    const [writer, reader] = [config.url, config.replicaUrl].map((url) =>
      connectPool(url, config, log),
    );
    onTestFinished(() => Promise.all([writer.close(), reader.close()]));
    let reached = reader;
    const replica = new WatchedReplica({ run: (text) => reached.run(text) }, reader);
    await expect(replica.requireInUse(0)).rejects.toThrow(/DATABASE_URL/);
    reached = writer;
    await replica.requireInUse(config.timeoutMs);
    expect(await query(primary.urlOf('site'), 'SELECT name FROM markers')).toEqual([]);
  });

  describe.each([
    ['with log positions', 'plain', ''],
    ['on Aurora', 'aurora', AURORA_READERS + AURORA_WRITER],
    ['on Aurora with wal_level=logical', 'logical', AURORA_READERS],
  ])('%s', (_, name, sql) => {
    const config = () => configOf(urlOf(primary, { name }), urlOf(standby, { name }));
    beforeAll(() => newDatabase(name, sql));

    async function newPaste() {
      const env = { AUTH_SECRET, DATA_DIR: file(name), DATABASE_URL: config().url };
      const { services, close } = await openServices(
        parseConfig({ ...env, MIN_FREE_DISK: '0' }),
        createLogger('silent'),
      );
      const [sent, options] = [Buffer.from('text'), parsePasteOptions([])];
      const request = { caller: ANONYMOUS, client: newClient(), sent, options };
      return createPaste(services, { ...request, password: null, idempotencyKey: null }).finally(
        close,
      );
    }

    async function pause(server) {
      const resume = () => query(server.urlOf(), 'SELECT pg_wal_replay_resume()');
      onTestFinished(resume);
      await query(server.urlOf(), 'SELECT pg_wal_replay_pause()');
      await expect
        .poll(() => query(server.urlOf(), 'SELECT pg_get_wal_replay_pause_state() AS state'))
        .toEqual([{ state: 'paused' }]);
      return resume;
    }

    test('a replica is read only while it has what the primary had just now', async () => {
      const { id } = await newPaste();
      await untilReplayed();
      const { lines, log } = recorded();
      const pools = [config().url, config().replicaUrl, plainStandby.urlOf(name)].map((url) =>
        connectPool(url, config(), log),
      );
      // As behind a reader endpoint: lookups may reach another replica than the probes do.
      const [writer, probed, other] = pools;
      let reader = probed;
      const run = (text, ...values) => (values.length > 0 ? reader : probed).run(text, ...values);
      const replica = new WatchedReplica(writer, { run }, { patienceMs: 1000 });
      const stop = new AbortController();
      const watching = replica.watch(log, stop.signal);
      onTestFinished(async () => {
        stop.abort();
        await watching;
        await Promise.all(pools.map((pool) => pool.close()));
      });
      const versions = async () => (await replica.findPastes([id])).map(({ version }) => version);
      const change = () =>
        query(primary.urlOf(name), 'UPDATE pastes SET version = version + 1').then(() =>
          performance.now(),
        );
      const isCurrentAsOf = (time) => performance.now() - replica.lagMs > time;

      await expect.poll(() => isCurrentAsOf(0)).toBe(true);
      expect(await versions()).toEqual([1]);

      await pause(plainStandby);
      const first = await change();
      await expect.poll(() => isCurrentAsOf(first)).toBe(true);
      expect(await versions()).toEqual([2]);
      reader = other;
      expect(await versions()).toEqual([]);

      await expect.poll(() => replica.problem).toBeNull();
      lines.length = 0;
      const resume = await pause(standby);
      const second = await change();
      await expect.poll(() => replica.problem).toMatch(/stays over 0.4 s behind/);
      await expect(checkReplica({ ...config(), timeoutMs: 1000 })).rejects.toThrow(/REPLICA_URL/);
      expect(isCurrentAsOf(second)).toBe(false);
      expect(lines.filter((line, at) => line === lines[at - 1])).toEqual([]);
      expect(lines.at(-1)).toBe(replica.problem);

      await resume();
      await expect.poll(() => replica.problem).toBeNull();
      const beats = await query(
        primary.urlOf(name),
        "SELECT FROM markers WHERE name = 'heartbeat'",
      );
      expect(beats).toHaveLength(sql ? 1 : 0);
    });

    test('a read-only instance reports the lag if it can, and writes nothing to measure it', async () => {
      const there = configOf(config().replicaUrl);
      const { db, close } = await openPostgres(commonQueries, there, createLogger('silent'), true);
      onTestFinished(close);
      expect(await db.standbyLagSeconds()).toEqual(sql ? null : expect.any(Number));
      const outcome = await checkReplica(config(), true).catch(({ message }) => message);
      expect(outcome).toEqual(sql ? expect.stringMatching(/without writing/) : undefined);
    });
  });
});
