import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { query, startPostgres } from '../../scripts/stack/postgres.mjs';
import { ADMIN, clientOf, CURL } from '../support/client';
import { root } from '../support/data-dir';
import { localServer, passingTo } from '../support/local-server';
import { logLines, scrape } from '../support/metrics';
import { findProgram, has } from '../support/programs';
import { hasStack, realStack } from '../support/stack';

const METRICS_TOKEN = 'a-metrics-token-that-only-tests-use';
const MONITOR = { Authorization: `Bearer ${METRICS_TOKEN}` };

const hasPromtool = has('promtool');
const cwd = path.join(root, 'deploy/monitoring');
const promtool = (args, input) =>
  execFileSync(findProgram('promtool'), args.split(' '), { cwd, input, encoding: 'utf8' });
const shipped = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
const manual = fs.readFileSync(path.join(root, 'docs/monitoring.md'), 'utf8');

describe('the alert rules', () => {
  test.runIf(hasPromtool)('fire when they should, and not before', () => {
    expect(promtool('test rules alerts.test.yml')).toContain('SUCCESS');
    expect(promtool('check config --syntax-only prometheus.yml')).toContain('SUCCESS');
  });

  test('each have a test, and link to their own entry in the runbook', () => {
    const rules = shipped('alerts.yml').split('- alert: ').slice(1);
    const names = rules.map((rule) => rule.split('\n')[0]);
    expect(manual.match(/(?<=^### )Pastewell\w+/gm)).toEqual(names);
    for (const [at, name] of names.entries()) {
      expect(rules[at]).toContain(`runbook: docs/monitoring.md#${name.toLowerCase()}\n`);
      expect(shipped('alerts.test.yml')).toContain(`- alertname: ${name}\n`);
    }
  });
});

describe.runIf(hasStack)('on real stores', () => {
  const stack = realStack();
  let env, s3, standby, server, reader, client;
  const metrics = () => scrape(client, MONITOR);
  const sql = (text) => query(env.DATABASE_URL, text);
  const linesOf = (id) => logLines(server).filter(({ requestId }) => requestId === id);

  beforeAll(async () => {
    env = await stack.newInstallation();
    standby = await startPostgres(path.join(stack.folder, 'standby'), {
      replicaOf: stack.postgres,
    });
    s3 = await localServer(passingTo(new URL(env.S3_ENDPOINT).port));
    env = {
      ...env,
      METRICS_TOKEN,
      S3_ENDPOINT: s3.url,
      DATABASE_REPLICA_URL: standby.urlOf(env.S3_BUCKET),
      TRUSTED_PROXIES: '127.0.0.1',
      // So that the events which a test leaves in the outbox stay there.
      ROLE: 'web',
    };
    server = await stack.startInstance(env);
    client = clientOf(server);
    const { DATABASE_REPLICA_URL: DATABASE_URL, REDIS_URL: _, ...rest } = env;
    const [{ lsn }] = await sql('SELECT pg_current_wal_flush_lsn() AS lsn');
    const caughtUp = () =>
      query(standby.urlOf(), 'SELECT WHERE pg_last_wal_replay_lsn() >= $1', [lsn]);
    await vi.waitUntil(async () => (await caughtUp()).length > 0, 60_000);
    reader = await stack.startInstance({
      ...rest,
      DATABASE_URL,
      READ_ONLY: 'true',
    });
  });
  afterAll(() => Promise.all([server.stop(), reader.stop(), standby.stop(), s3.stop()]));

  test('the metrics token reads the metrics, and nothing else', async () => {
    const statusOf = async (...request) => (await client.get(...request)).status;
    expect(await statusOf('/metrics', { ...MONITOR, ...CURL })).toBe(200);
    expect(await statusOf('/metrics', { Authorization: `${MONITOR.Authorization}x` })).toBe(401);
    expect(await statusOf('/api/v1/admin/dead-letters', MONITOR)).toBe(401);
  });

  test('no request adds a route label, or leaves its address in the metrics or the log', async () => {
    const routes = async () =>
      new Set(
        Object.keys(await metrics())
          .join()
          .match(/route="\w*"/g),
      );
    const before = await routes();
    const paste = await client.create('text');
    for (const address of [paste.rawUrl, '/api/telltale', '/a/telltale', '/raw/telltale?telltale'])
      await client.get(address, { 'X-Forwarded-For': '192.0.2.77' });
    const last = await client.send('PATCH', '/telltale', { 'X-Request-Id': 'the-last-one' });

    await expect.poll(() => linesOf('the-last-one')).toHaveLength(1);
    expect(linesOf('the-last-one')[0]).toEqual({
      ...{ level: 'info', time: expect.any(String), pid: server.pid, hostname: expect.any(String) },
      ...{ msg: 'Request', requestId: 'the-last-one', method: 'PATCH', route: 'other' },
      ...{ status: last.status, ms: expect.any(Number) },
    });
    expect(await routes()).toEqual(before);
    const told = Object.keys(await metrics()) + server.log();
    expect(told).not.toMatch(new RegExp(`telltale|192\\.0\\.2|${paste.id}`));
  });

  test('a trusted proxy names a request, if the name is well formed', async () => {
    const named = async (id) =>
      (await client.get('/healthz', { 'X-Request-Id': id })).headers['x-request-id'];
    expect(await named('from-the-gateway')).toBe('from-the-gateway');
    for (const id of [
      'short',
      'x'.repeat(65),
      'two words","level":"error',
      ['one-of-two', 'again'],
    ])
      expect(await named(id)).toMatch(/^[0-9a-f-]{36}$/);
  });

  test('a client that leaves before its reply is counted', async () => {
    const headers = { 'Content-Length': 9, Expect: '100-continue' };
    const { request, reply } = client.open('POST', '/api/v1/pastes', headers);
    request.on('continue', () => request.destroy());
    await expect(reply).rejects.toThrow();
    await expect
      .poll(metrics)
      .toMatchObject({ 'pastewell_requests_total{route="create",status="499"}': 1 });
  });

  test('lookups are counted as hits and misses, and a SlowDown although its retry worked', async () => {
    await expect.poll(metrics).toMatchObject({ pastewell_redis_trusted: 1 });
    const pass = s3.answer;
    s3.answer = (seen) => {
      if (seen.method !== 'PUT') return pass(seen);
      s3.answer = pass;
      return { status: 503, body: '<Error><Code>SlowDown</Code></Error>' };
    };
    const before = await metrics();
    const paste = await client.create('text');
    await client.get(`${server.contentUrl}/raw/Unknown1`);
    const after = await metrics();
    const lookups = (cache, result) =>
      `pastewell_cache_lookups_total{cache="${cache}",result="${result}"}`;
    const rise = (series) => after[series] - before[series];
    expect([rise(lookups('memory', 'miss')), rise(lookups('redis', 'miss'))]).toEqual([1, 1]);
    expect(rise('pastewell_s3_attempts_total{outcome="throttled"}')).toBe(1);

    for (const cache of ['memory', 'redis']) {
      const hits = async () => (
        await client.get(paste.rawUrl),
        (await metrics())[lookups(cache, 'hit')]
      );
      await expect.poll(hits).toBeGreaterThan(after[lookups(cache, 'hit')]);
    }
  });

  test('work that is behind or has failed shows, by the database', async () => {
    const [late, erased] = [await client.create('late'), await client.create('erased')];
    await client.remove(erased);
    await client.runJob('sweep');
    await sql(`
      TRUNCATE outbox;
      INSERT INTO outbox (subject_id, id, topic, created_at, run_at, last_error, dead_at) VALUES
        ('a', '1', 'paste.created', now() - interval '3h', now() - interval '2h', NULL, NULL),
        ('a', '2', 'paste.created', now() - interval '9h', NULL, 'Broken', now()),
        ('a', '3', 'paste.ended', now(), now() + interval '1h', 'Refused', NULL),
        ('a', '4', 'from.another.version', now(), now(), NULL, NULL);
      INSERT INTO audit (subject_id, id, at, action, actor) VALUES
        ('a', '1', now(), 'purge-failed', '(cdn)'), ('a', '2', now(), 'purge', '(cdn)'),
        ('a', '3', now() - interval '16m', 'purge-failed', '(cdn)');
      INSERT INTO orphans VALUES ('key', now());
      UPDATE pastes SET erase_at = now() - interval '4h' WHERE id = '${late.id}'`);

    const aboutHours = (hours) => expect.closeTo(hours * 3600, -3);
    await expect.poll(metrics).toMatchObject({
      'pastewell_outbox_events{topic="paste.created"}': 1,
      'pastewell_outbox_lag_seconds{topic="paste.created"}': aboutHours(2),
      'pastewell_outbox_lag_seconds{topic="paste.ended"}': 0,
      'pastewell_outbox_failing_events{topic="paste.created"}': 0,
      'pastewell_outbox_failing_events{topic="paste.ended"}': 1,
      'pastewell_dead_letters{topic="paste.created"}': 1,
      pastewell_oldest_unscanned_seconds: aboutHours(3),
      pastewell_oldest_unswept_seconds: aboutHours(4),
      pastewell_recently_erased_pastes: 1,
      pastewell_recently_failed_purges: 1,
      pastewell_orphans: 1,
      'pastewell_job_finished_timestamp_seconds{name="sweep"}': aboutHours(Date.now() / 3.6e6),
      'pastewell_job_finished_timestamp_seconds{name="retention"}': 0,
    });
    expect(Object.keys(await metrics()).join()).not.toContain('another');
  });

  test('a halted collector shows until it runs to its end', async () => {
    const halted = async () => (await metrics())['pastewell_job_halted{name="orphans"}'];
    await sql(`UPDATE installation SET id = id || '!'`);
    await client.runJob('orphans');
    await sql(`UPDATE installation SET id = rtrim(id, '!')`);
    await client.runJob('orphans?dryRun=true');
    await expect.poll(halted).toBe(1);
    await client.runJob('orphans');
    await expect.poll(halted).toBe(0);
  });

  test('the rules, the dashboard and the manual name only metrics that are exported', async () => {
    const exported = async () =>
      Object.keys({ ...(await metrics()), ...(await scrape(clientOf(reader), MONITOR)) }).map(
        (series) => series.split('{')[0],
      );
    const named = (text) => [...new Set(text.match(/\b(?:pastewell|process|nodejs)_\w+/g))];
    const used = named(shipped('alerts.yml') + shipped('dashboard.json') + manual);
    const missing = async () =>
      ((all) => used.filter((name) => !all.includes(name)))(await exported());
    await expect.poll(missing).toEqual([]);
  });

  test.runIf(hasPromtool)('promtool finds no fault with the text', async () => {
    expect(promtool('check metrics', (await client.get('/metrics', ADMIN)).text)).toBe('');
  });

  test('a standby lags while it does not replay, and not behind an idle primary', async () => {
    const lag = async () => (await scrape(clientOf(reader), MONITOR)).pastewell_standby_lag_seconds;
    await query(standby.urlOf(), 'SELECT pg_wal_replay_pause()');
    await expect
      .poll(async () => (await sql('UPDATE orphans SET found_at = now()'), lag()))
      .toBeGreaterThan(0);
    await expect
      .poll(async () => (await metrics()).pastewell_replica_lag_seconds)
      .toBeGreaterThan(0.4);
    await query(standby.urlOf(), 'SELECT pg_wal_replay_resume()');
    await expect.poll(lag).toBe(0);
  });

  test('with the database hung or down, a scrape answers and a fault names its request', async () => {
    const locker = new pg.Client(env.DATABASE_URL);
    await locker.connect();
    await locker.query('BEGIN; LOCK orphans');
    const hung = await metrics();
    await locker.end();
    await stack.postgres.stop();
    for (const scraped of [hung, await metrics()]) {
      expect([scraped.pastewell_database_up, scraped.pastewell_orphans]).toEqual([0, undefined]);
      expect(scraped.process_resident_memory_bytes).toBeGreaterThan(0);
    }

    for (const address of ['/api/v1/pastes/Unknown2', '/Unknown3']) {
      const { headers } = await client.get(address);
      await expect
        .poll(() => linesOf(headers['x-request-id']))
        .toMatchObject([{ msg: 'Request failed' }, { msg: 'Request', status: 503 }]);
    }
  });
});
