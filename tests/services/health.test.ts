import fs from 'node:fs';
import path from 'node:path';
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { clamd } from '@/lib/abuse/scan/outside/clamd';
import { recordBackup } from '@/lib/backup/last-backup';
import { Alerter } from '@/lib/health/alerts/alerter';
import { Probes } from '@/lib/health/probes';
import { recordMetrics } from '@/lib/health/records';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { GIB, KIB } from '@/lib/shared/units/size';
import { version } from '@/package.json';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { localServer } from '../support/local-server';
import { freePort } from '../support/server';
import { gate, inProcessApp } from '../support/services';

const app = inProcessApp();
const calls = callsOn(app);

const disk = { free: 0 };

function configure(env, more) {
  calls.configure({ DATA_DIR: app.dataDir, BACKUP_MAX_AGE: 'never', ...env }, more);
  // A busy test machine must not look like a frozen service.
  app.services.health.probes = new Probes(HOUR);
}

const health = () => answer(calls.admin('GET', 'health'));
const found = async () => (await health()).findings.map(({ key, level }) => `${level} ${key}`);
const states = async () =>
  Object.fromEntries((await health()).services.map(({ key, state }) => [key, state]));

async function addEvent(topic, changes = {}) {
  await app.db.insertEvents([topic], ['SecretPasteId123'], new Date(app.time));
  await app.prisma.outboxEvent.updateMany({ where: { topic }, data: changes });
}

/** Moves the clock as if the scheduled jobs had kept running. */
async function pass(ms) {
  app.pass(ms);
  await app.prisma.jobLease.deleteMany({ where: { name: { not: 'alerts' } } });
  const finishedAt = new Date(app.time);
  await app.prisma.jobLease.createMany({
    data: SCHEDULED_JOBS.map(({ name }) => ({ name, finishedAt })),
  });
}

/** The real database, but for the calls that `fails` picks. */
function databaseThat(fails) {
  const refusal = Object.assign(new Error('postgres://user:hunter2@db'), { code: 'ECONNREFUSED' });
  const entries = Object.entries(app.db).map(([name, query]) => [
    name,
    (...args) => (fails(name) ? Promise.reject(refusal) : query(...args)),
  ]);
  return Object.fromEntries(entries);
}

beforeEach(() => {
  // The test machine's own disk may be nearly full.
  disk.free = 50 * GIB;
  const { statfs } = fs.promises;
  const spy = vi.spyOn(fs.promises, 'statfs').mockImplementation(async (folder) => ({
    ...(await statfs(folder)),
    ...{ bsize: KIB, blocks: (100 * GIB) / KIB, bavail: disk.free / KIB },
  }));
  onTestFinished(() => spy.mockRestore());
});

describe('the site’s health', () => {
  beforeEach(() => configure());

  test('has no finding when all is well, and lists only the services that are configured', async () => {
    await calls.create('text');
    const now = new Date(app.time).toISOString();
    expect(await health()).toMatchObject({
      version,
      disk: { freeBytes: 50 * GIB, totalBytes: 100 * GIB },
      backup: { lastAt: null },
      services: [
        { name: 'Database (embedded)', state: 'answering' },
        { name: 'Body store (files)', state: 'answering' },
      ],
      backlogs: [{ topic: 'paste.created', waiting: 1, failing: 0, dead: 0, dueSince: now }],
      findings: [],
    });
  });

  test('asks for backups, unless the site has its own', async () => {
    configure({ BACKUP_MAX_AGE: '' });
    expect(await found()).toEqual(['notice backup']);
    await recordBackup(app.services);
    const lastAt = new Date(app.time).toISOString();
    await pass(2 * DAY);
    expect(await health()).toMatchObject({ backup: { lastAt }, findings: [] });
    await pass(1);
    expect(await found()).toEqual(['warning backup']);

    configure();
    expect(await health()).toMatchObject({ backup: { lastAt }, findings: [] });
    const postgres = { DATABASE_URL: 'postgres://db.test/a', AUTH_SECRET: 's'.repeat(32) };
    configure({ ...postgres, BACKUP_MAX_AGE: '' });
    expect(await found()).toEqual(['notice config.bodies-in-files']);
    configure({ ...postgres, BACKUP_MAX_AGE: '1d' });
    expect(await found()).toContain('warning backup');
  });

  test('shows work that is behind, the worst first, until the jobs have run', async () => {
    configure({ ERASE_GRACE: '0', MAX_EXPIRE: '7d' });
    await calls.create('text', 'expires=1m');
    app.pass(5 * MINUTE);
    expect(await found()).toEqual(['notice config.misspelt.MAX_EXPIRE']);
    app.pass(2 * HOUR);
    await addEvent('user.deleted', { runAt: null, deadAt: new Date(app.time) });
    await app.db.noteHalt('orphans', 'Too many');
    expect(await found()).toEqual([
      'critical scans.behind',
      'warning erasure.behind',
      'warning jobs.late',
      'warning jobs.overdue',
      'warning jobs.halted.orphans',
      'warning jobs.dead.user.deleted',
      'notice config.misspelt.MAX_EXPIRE',
    ]);

    await calls.runJobs();
    await answer(calls.admin('POST', 'jobs/sweep'));
    await answer(calls.admin('POST', 'jobs/orphans'));
    await pass(0);
    expect(await found()).toEqual([
      'warning jobs.dead.user.deleted',
      'notice config.misspelt.MAX_EXPIRE',
    ]);
  });

  test('judges outside services by their jobs, and calls none of them', async () => {
    const outside = await localServer(() => ({ status: 500 }));
    onTestFinished(outside.stop);
    configure({
      ...{ INNGEST_EVENT_KEY: 'a', INNGEST_SIGNING_KEY: 'b', INNGEST_BASE_URL: outside.url },
      ...{ CDN: 'varnish', VARNISH_URLS: outside.url, MODERATION_WEBHOOK_URL: outside.url },
      ...{ SMTP_URL: outside.url.replace('http', 'smtp'), MAIL_FROM: 'a@b.test' },
      ...{ VIRUSTOTAL_API_KEY: 'c', WEB_RISK_API_KEY: 'd' },
    });
    const keys = ['inngest', 'cdn', 'mail', 'virustotal', 'web-risk', 'moderation-webhook'];
    const all = (state) => Object.fromEntries(keys.map((key) => [key, state]));
    const later = { runAt: new Date(app.time + DAY) };
    for (const topic of ['check.hash', 'check.links']) await addEvent(topic, later);
    expect(await states()).toMatchObject(all('quiet'));

    await pass(HOUR + 1);
    for (const topic of ['paste.ended', 'user.forgot-password', 'report.created'])
      await addEvent(topic, { ...later, lastError: 'Refused SecretPasteId123' });
    await app.db.writeMarker('queue overdue', new Date(app.time).toISOString());
    expect(await states()).toMatchObject(all('failing'));
    expect((await found())[0]).toBe('critical cdn');
    expect(JSON.stringify(await health())).not.toContain('SecretPasteId123');

    await app.prisma.outboxEvent.deleteMany();
    await pass(16 * MINUTE);
    expect([await states(), outside.requests]).toMatchObject([all('quiet'), []]);
  });

  test('stops blaming a service for a dead letter, which would hide its next outage', async () => {
    configure({ SMTP_URL: 'smtp://mail.test', MAIL_FROM: 'a@b.test' });
    await addEvent('user.forgot-password', { runAt: null, deadAt: new Date(app.time) });
    expect(await found()).toEqual(['warning mail', 'warning jobs.dead.user.forgot-password']);
    await pass(DAY);
    expect(await found()).toEqual(['warning jobs.dead.user.forgot-password']);
  });

  test('says that the log takes no lines, which the log cannot', async () => {
    await addEvent('audit.recorded', { lastError: 'EPIPE' });
    expect(await found()).toEqual(['warning audit.unlogged']);
  });

  test('tells Prometheus of a missed backup, and of a paused Inngest', async () => {
    const raised = async () =>
      (await recordMetrics(app.services)).flatMap(({ name, values }) =>
        values[0].value ? name : [],
      );
    expect(await raised()).toEqual([]);
    configure({ BACKUP_MAX_AGE: '1h' });
    expect(await raised()).toEqual(['pastewell_backup_overdue']);
    await recordBackup(app.services);
    await app.db.writeMarker('queue overdue', new Date(app.time).toISOString());
    expect(await raised()).toEqual(['pastewell_inngest_overdue']);
    app.pass(HOUR + 1);
    expect(await raised()).toEqual(['pastewell_backup_overdue']);
  });

  test('asks the operator’s own services, and each of two buckets by itself', async () => {
    const port = await freePort();
    const replicaBlobs = new FileStore(path.join(app.dataDir, 'second'), 0, app.services.log);
    const replica = { problem: 'The replica is behind.', maxLagMs: 400 };
    configure({ CLAMD_ADDRESS: `127.0.0.1:${port}` }, { replica, replicaBlobs });
    const outside = { clamd: clamd({ address: { host: '127.0.0.1', port } }) };
    app.services.abuse.scanners = { ...app.scanners, outside };
    expect(await found()).toEqual(['warning replica', 'warning second-bucket', 'warning clamd']);

    await replicaBlobs.writeInstallationId(await app.db.installationId());
    replica.problem = null;
    vi.spyOn(app.blobs, 'readInstallationId').mockRejectedValue(new Error('Down'));
    expect(await found()).toEqual(['critical bodies', 'warning clamd']);
  });

  test('notices bodies that are unmounted, or are another site’s', async () => {
    const message = async () => (await health()).findings[0].message;
    await app.blobs.writeInstallationId('another');
    expect(await message()).toContain('belongs to another installation');
    fs.rmSync(path.join(app.dataDir, 'bodies/installation-id'));
    expect(await message()).toContain('Check that DATA_DIR/bodies is mounted');
  });

  test('is told without the database, and without its error’s words', async () => {
    const mail = { SMTP_URL: 'smtp://mail.test', MAIL_FROM: 'a@b.test' };
    configure(mail, { db: databaseThat(() => true) });
    const report = await health();
    expect(report).toMatchObject({
      backup: null,
      backlogs: null,
      services: [{ state: 'failing' }, { state: 'answering' }, { state: 'unknown' }],
      findings: [{ key: 'database', message: expect.stringContaining('(ECONNREFUSED)') }],
    });
    expect(JSON.stringify(report)).not.toContain('hunter2');

    configure({}, { db: databaseThat((name) => name === 'readBacklog') });
    expect(await found()).toEqual(['warning backlogs.unread']);
  });

  test('notices a database that takes no writes', async () => {
    await app.pglite.exec('SET default_transaction_read_only = on');
    onTestFinished(() => app.pglite.exec('SET default_transaction_read_only = off'));
    expect((await health()).findings).toMatchObject([
      { key: 'database', level: 'critical', message: expect.stringContaining('takes no writes') },
    ]);
  });

  test('does not wait for a frozen service, nor pile calls on it', async () => {
    const frozen = gate();
    const asked = vi.spyOn(app.blobs, 'readInstallationId').mockReturnValue(frozen.opened);
    app.services.health.probes = new Probes(50);
    for (const _twice of [1, 2]) expect(await found()).toContain('critical bodies');
    expect(asked).toHaveBeenCalledOnce();
  });
});

describe('the alert webhook', () => {
  let hook;
  beforeAll(async () => void (hook = await localServer()));
  beforeEach(() => void Object.assign(hook, { requests: [], answer: () => ({ status: 204 }) }));
  afterAll(() => hook.stop());

  /** Starts an instance on the one database. */
  function instance(env, more) {
    configure({ ALERT_WEBHOOK_URL: hook.url, ...env }, more);
    const { services } = app;
    return Object.assign(new Alerter(services, services.config.alertWebhook), { own: services });
  }

  /** What the webhook is sent while these instances check once a minute. */
  async function heard(minutes, ...instances) {
    for (let minute = 0; minute < minutes; minute++) {
      await Promise.all(instances.map((each) => each.check()));
      app.pass(MINUTE);
    }
    return hook.requests.splice(0).map(({ body }) => {
      const { raised, cleared } = JSON.parse(body);
      const ofRaised = raised.map(({ key, level }) => `${level} ${key}`);
      return [...ofRaised, ...cleared.map(({ key }) => `cleared ${key}`)].join(', ');
    });
  }

  test('hears once that a problem has lasted, once that it is worse, and once that it has cleared', async () => {
    const one = instance();
    disk.free = GIB;
    expect([await heard(5, one), await heard(3, one)]).toEqual([[], ['warning disk']]);
    disk.free = 0;
    expect(await heard(2, one)).toEqual(['critical disk']);
    for (const free of [GIB, 50 * GIB, 0, 50 * GIB]) {
      disk.free = free;
      expect(await heard(3, one)).toEqual([]);
    }
    expect(await heard(8, one)).toEqual(['cleared disk']);
  });

  test('hears that a problem has eased, and so hears when it is critical again', async () => {
    const one = instance();
    const told = [];
    for (const free of [0, GIB, 0]) {
      disk.free = free;
      told.push(...(await heard(6, one)));
    }
    expect(told).toEqual(['critical disk', 'warning disk', 'critical disk']);
  });

  test('hears only the worse view of a problem that instances see differently', async () => {
    disk.free = GIB;
    const [low, full] = [instance(), instance({ MIN_FREE_DISK: '2GiB' })];
    const told = [];
    for (let minute = 0; minute < 12; minute++) {
      await low.check();
      told.push(...(await heard(1, full)));
    }
    expect(told).toEqual(['critical disk']);
  });

  test('costs a healthy site one write a check', async () => {
    const writes = [];
    const db = databaseThat((name) => void (/write|Lease$/.test(name) && writes.push(name)));
    const one = instance({ APP_URL: 'https://a.test', CONTENT_URL: 'https://b.test' }, { db });
    expect([await heard(1, one), writes]).toEqual([[], ['writeMarker']]);
  });

  test('reads as a message, and is signed', async () => {
    const one = instance({
      ALERT_WEBHOOK_SECRET: 's'.repeat(32),
      APP_URL: 'https://a.test',
      CONTENT_URL: 'https://b.test',
    });
    const sent = [];
    hook.answer = (request) => (sent.push(request), { status: 204 });
    disk.free = 0;
    await heard(2, one);
    disk.free = 50 * GIB;
    await heard(5, one);
    const full =
      'The disk that holds DATA_DIR has 0 bytes free, so new pastes are refused to keep MIN_FREE_DISK, which is 256 MiB.';
    expect(sent.map(({ body }) => JSON.parse(body).text)).toEqual([
      `Pastewell needs attention: https://a.test/admin/overview\nCritical: ${full} Free some space, or enlarge the disk.`,
      `A problem has cleared on Pastewell: https://a.test/admin/overview\nCleared: ${full}`,
    ]);
    expect(sent[0].headers['x-pastewell-signature']).toMatch(/^sha256=\w{64}$/);
  });

  test('does not hear of a problem that comes and goes', async () => {
    const one = instance();
    for (const free of [0, 50 * GIB, 0, 50 * GIB]) {
      disk.free = free;
      expect(await heard(1, one)).toEqual([]);
    }
  });

  test('hears once from many instances, and not again after a restart', async () => {
    disk.free = 0;
    expect(await heard(4, instance(), instance(), instance())).toEqual(['critical disk']);
    await pass(DAY);
    expect(await heard(7, instance(), instance())).toEqual([]);
    disk.free = 50 * GIB;
    expect(await heard(8, instance(), instance())).toEqual(['cleared disk']);
  });

  test('is not told that one instance’s problem has cleared by another that never had it', async () => {
    const [well, ill] = [instance(), instance({ MIN_FREE_DISK: '60GiB' })];
    const told = [];
    for (let minute = 0; minute < 8; minute++) {
      await well.check();
      told.push(...(await heard(1, ill)));
    }
    expect([told, await heard(6, well)]).toEqual([['critical disk'], ['cleared disk']]);
  });

  test('hears that the database is down, and not that what it can no longer see has cleared', async () => {
    let isDown = false;
    const both = [1, 2].map(() => instance({}, { db: databaseThat(() => isDown) }));
    await addEvent('user.deleted', { runAt: null, deadAt: new Date(app.time) });
    expect(await heard(7, ...both)).toEqual(['warning jobs.dead.user.deleted']);
    isDown = true;
    expect(await heard(8, ...both)).toEqual(['critical database', 'critical database']);
    isDown = false;
    expect(await heard(8, ...both)).toEqual(['cleared database']);
  });

  test('is not told again by a restart on a database that can only be read', async () => {
    disk.free = 0;
    expect(await heard(2, instance())).toEqual(['critical disk']);
    const db = databaseThat((name) => ['writeMarker', 'holdLease'].includes(name));
    expect(await heard(4, instance({}, { db }))).toEqual(['critical database']);
  });

  test('is tried again less and less often, and the overview says so meanwhile', async () => {
    const one = instance();
    disk.free = 0;
    hook.answer = () => ({ status: 500 });
    expect(await heard(9, one)).toHaveLength(4);
    expect((await health()).findings[1]).toMatchObject({
      key: 'alert-webhook',
      message: expect.stringContaining('answered 500'),
    });
    hook.answer = () => ({ status: 204 });
    expect([await heard(9, one), await found()]).toEqual([['critical disk'], ['critical disk']]);
  });

  test('is left alone by every instance for as long as it asks, and then hears what it missed', async () => {
    disk.free = 0;
    hook.answer = () => ({ status: 429, headers: { 'Retry-After': '540' } });
    expect(await heard(2, instance())).toHaveLength(1);
    hook.answer = () => ({ status: 204 });
    disk.free = 50 * GIB;
    const others = [instance(), instance()];
    expect([await heard(8, ...others), await heard(2, ...others)]).toEqual([[], ['cleared disk']]);
  });

  test('hears that a proxy’s warning has cleared only when a request has shown that', async () => {
    const urls = { APP_URL: 'https://a.test', CONTENT_URL: 'https://b.test' };
    const request = { peer: '127.0.0.1', trusted: false, namesClient: true };
    const first = instance(urls);
    first.own.health.proxies.note(request);
    expect(await heard(6, first)).toEqual(['notice config.proxy.untrusted']);
    const second = instance({ ...urls, TRUSTED_PROXIES: '127.0.0.1' });
    expect(await heard(7, second)).toEqual([]);
    second.own.health.proxies.note({ ...request, trusted: true });
    expect(await heard(1, second)).toEqual(['cleared config.proxy.untrusted']);
  });

  test('hears from a read-only instance, which writes nothing', async () => {
    const standby = {
      READ_ONLY: 'true',
      DATABASE_URL: 'postgres://db.test/a',
      AUTH_SECRET: 's'.repeat(32),
    };
    const one = instance(standby);
    disk.free = 0;
    expect(await heard(7, one)).toEqual(['critical disk']);
    expect([await app.prisma.marker.count(), await app.prisma.jobLease.count()]).toEqual([0, 0]);
  });
});
