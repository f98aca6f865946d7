import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { resetLinkFor } from '@/lib/accounts/manage-users';
import { undoExpiriesStep } from '@/lib/backup/undo-expiries';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { createLogger } from '@/lib/infra/log/log';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { HOUR, MINUTE } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const { admin, api, create, newAccount, report, rule, runJobs, takeDown } = callsOn(app);

let written, output;
beforeEach(() => {
  written = [];
  output = { write: (line) => written.push(line), flush: (done) => done() };
  app.foundations.log = createLogger('error', output);
  app.restart();
});

const lines = () => written.flatMap((line) => JSON.parse(line).audit ?? []);
const idsOf = (entries) => entries.map(({ id }) => id).sort();
const recorded = async () => idsOf(await app.prisma.auditEntry.findMany());
const entry = (id, more) => ({
  ...{ id, subjectId: 'bans', at: new Date(app.time) },
  ...{ action: 'purge', actor: '(cdn)', detail: null, ...more },
});

test('every entry gets one line, at any LOG_LEVEL, and no line names a paste', async () => {
  const [user, paste, other] = [
    await newAccount('moderator'),
    await create('a'),
    await create('b'),
  ];
  const expiring = await create('c', 'expires=10m', { from: '192.0.2.7' });
  const sha256 = sha256Hex('a');
  await report(other);
  await answer(rule(other, 'preview', {}));
  await answer(rule(other, 'dismiss', {}), 204);
  await takeDown(paste, { blockHash: sha256 });
  await answer(rule(paste, 'erase'), 204);
  await answer(admin('DELETE', `blocklist/${sha256}`), 204);
  await answer(admin('POST', 'bans', { pasteId: other.id, reason: 'Bot', endPastes: true }), 204);
  const [ban] = (await answer(admin('GET', 'bans'))).items;
  await answer(admin('DELETE', `bans/${ban.id}`), 204);
  await answer(admin('POST', 'invites'), 201);
  const { url } = await resetLinkFor(app.services, { kind: 'operator' }, user.username);
  app.pass(11 * MINUTE);
  await undoExpiriesStep(app.services, { byMs: HOUR, after: null, dryRun: false });
  await runJobs();

  expect(idsOf(lines())).toEqual(await recorded());
  expect([...new Set(lines().map(({ action }) => action))].sort().join(' ')).toBe(
    'ban-address block-hash dismiss erase erased invite reset_link role takedown unban-address unblock-hash unexpired view',
  );
  expect(lines()).toContainEqual({
    id: expect.any(String),
    at: new Date(app.time - 11 * MINUTE).toISOString(),
    action: 'takedown',
    actor: '(operator)',
    paste: pasteRef(other.id),
    detail: 'Bot',
    banRef: ban.banRef,
  });
  const { id: userId } = await app.db.findUser({ username: user.username });
  expect(new Set(lines().flatMap(({ subject }) => subject ?? []))).toEqual(
    new Set([userId, sha256, 'bans', 'invites']),
  );
  for (const secret of [paste.id, other.id, expiring.id, ban.id, url.split('#')[1], '192.0.2.'])
    expect(written.join('')).not.toContain(secret);
});

test('a reason loses its ids, tokens and IP addresses in the log, and only there', async () => {
  const owner = await newAccount();
  const link = await answer(api('POST', 'requests', { title: 'Logs' }, owner), 201);
  const [paste, listed] = [await create('a'), await create('b', 'visibility=public')];
  const token = owner.headers.Authorization.split(' ')[1];
  const secrets = [paste.id, listed.id, link.id, paste.deleteToken, token, ADMIN_TOKEN];
  const reason = `"Phishing" \\ спам: ${secrets.join(' ')} 203.0.113.9 2001:db8::1 ${listed.url}`;
  await takeDown(paste, { reason });
  await runJobs();

  expect(lines().map(({ detail }) => detail.replaceAll('[secret]', '[id]'))).toEqual([
    `"Phishing" \\ спам: ${'[id] '.repeat(6)}[ip] [ip] ${app.services.config.siteUrl}/[path]`,
  ]);
  expect(await app.prisma.auditEntry.findMany()).toMatchObject([{ detail: reason }]);
});

/** Makes the database refuse the events of a topic. */
async function refuseEvents(topic) {
  await app.pglite.exec(`ALTER TABLE outbox ADD CONSTRAINT refuse CHECK (topic <> '${topic}')`);
  onTestFinished(async () => {
    await app.pglite.exec('ALTER TABLE outbox DROP CONSTRAINT refuse');
  });
}

test('an entry that is rolled back gets no line', async () => {
  const paste = await create('a');
  await refuseEvents('paste.ended');
  expect((await rule(paste, 'takedown', { reason: 'Spam' })).status).toBe(503);
  expect(await app.prisma.outboxEvent.count({ where: { topic: 'audit.recorded' } })).toBe(0);
  await runJobs();
  expect([lines(), await recorded()]).toEqual([[], []]);
});

test('no entry commits without the event that logs it', async () => {
  await refuseEvents('audit.recorded');
  await expect(app.db.insertAudit([entry('alone')])).rejects.toThrow('refuse');
  expect(await recorded()).toEqual([]);
});

test('entries that are made at once share a commit', async () => {
  await Promise.all(['a', 'b', 'b'].map((id) => app.db.insertAudit([entry(id)])));
  const { rows } = await app.pglite.query('SELECT DISTINCT xmin::text FROM audit');
  await runJobs();
  expect([rows.length, idsOf(lines())]).toEqual([1, ['a', 'b']]);
});

test('an entry gets its line after a crash, whatever the clock said when it was made', async () => {
  await app.db.insertAudit([entry('now'), entry('late', { at: new Date(app.time - 48 * HOUR) })]);
  const claimed = [new Date(app.time), new Date(app.time + MINUTE)];
  expect(await app.db.claimEvents('audit.recorded', 1, ...claimed)).toHaveLength(1);
  app.restart();
  await runJobs();
  expect(idsOf(lines())).toEqual(['now']);
  app.pass(MINUTE);
  await runJobs();
  expect(idsOf(lines())).toEqual(['late', 'now']);
});

test('a line that the log did not take is tried until it does, and ever less often', async () => {
  await app.db.insertAudit([entry('one')]);
  const full = vi.spyOn(output, 'flush').mockImplementation((done) => done(new Error('Full')));
  for (let tried = 0; tried < 12; tried++) await (app.pass(10 * MINUTE), runJobs());
  app.pass(4 * MINUTE);
  await runJobs();
  expect(full).toHaveBeenCalledTimes(12);
  full.mockRestore();
  app.pass(6 * MINUTE);
  written.length = 0;
  await runJobs();
  expect([idsOf(lines()), await app.prisma.outboxEvent.count()]).toEqual([['one'], 0]);
});

test('neither several instances nor a job that runs twice repeat a line', async () => {
  const entries = Array.from({ length: 60 }, (_, at) => entry(`event.${at}`));
  await app.db.insertAudit(entries.slice(0, 30));
  await app.db.insertAudit(entries);
  const relays = [new OutboxRelay(app.services), new OutboxRelay(app.services)];
  await Promise.all(relays.map((relay) => relay.startDue().then(() => relay.idle())));
  await runJobs();
  await app.db.insertAudit(entries);
  await runJobs();
  expect(idsOf(lines())).toEqual(idsOf(entries));
});
