// What takes a moving clock, a fault or other settings. The contract suite has the rest.
import { unzipSync } from 'fflate';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { callerOfToken, createToken, listTokens } from '@/lib/accounts/api-tokens';
import { ANONYMOUS } from '@/lib/callers/caller';
import { exportAccount } from '@/lib/accounts/export-account';
import { createInvite, resetLinkFor } from '@/lib/accounts/manage-users';
import { checkLink, renewSetupLink } from '@/lib/accounts/one-time-links';
import { changePassword, deleteAccount, describeAccount } from '@/lib/accounts/own-account';
import { askForReset, resetPassword } from '@/lib/accounts/password-reset';
import { startSession, userOfSession } from '@/lib/accounts/sessions';
import { signUp } from '@/lib/accounts/sign-up';
import { parseConfig } from '@/lib/infra/config/config';
import { sweepAll } from '@/lib/jobs/catalog';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { listOwnPastes } from '@/lib/pastes/owned-pastes';
import { createRawLink, openSignedLink } from '@/lib/pastes/signed-link';
import { sweep } from '@/lib/pastes/sweep';
import { completeUpload, reserveUpload, stageUpload } from '@/lib/pastes/uploads';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { newName, PASSWORD, secretOf } from '../support/accounts';
import { times } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { inProcessApp, newClient, refusalOf } from '../support/services';

const app = inProcessApp({ ACCOUNT_QUOTA: '1000' });
const OPERATOR = { kind: 'operator' };
let user, caller;

const join = (more, by = ANONYMOUS) =>
  signUp(app.services, by, { username: newName(), password: PASSWORD, ...more });
const mine = (text, options) => app.create(text, options, { caller });
const storage = async () => (await describeAccount(app.services, user)).storage;
const newToken = (more) => createToken(app.services, user, { name: 'a', readOnly: false, ...more });

async function runJobs() {
  const relay = new OutboxRelay(app.services);
  await relay.startDue();
  await relay.idle();
}

beforeEach(async () => {
  user = await join({ email: 'me@example.test' });
  caller = { kind: 'user', user, token: null };
});

describe('with SIGNUP=closed', () => {
  test('only an admin and the newest setup link make accounts', async () => {
    const invite = secretOf(await createInvite(app.services, OPERATOR));
    app.restart({ config: parseConfig({ SIGNUP: 'closed' }) });
    const earlier = secretOf(await renewSetupLink(app.services));
    const newest = secretOf(await renewSetupLink(app.services));

    for (const offer of [{}, { invite }, { invite: earlier }]) {
      expect(await refusalOf(() => join(offer))).toBe('forbidden');
    }
    expect(await refusalOf(() => createInvite(app.services, OPERATOR))).toBe('forbidden');
    expect((await join({}, OPERATOR)).role).toBe('user');
    expect((await join({ invite: newest })).role).toBe('admin');
    expect(await renewSetupLink(app.services)).toBeNull();
  });
});

describe('in time', () => {
  test('a reset link lasts an hour, an invitation a week and a session 30 days', async () => {
    const reset = secretOf(await resetLinkFor(app.services, OPERATOR, user.username));
    const invite = secretOf(await createInvite(app.services, OPERATOR));
    const session = await startSession(app.services, user);

    const check = (token, purpose) => refusalOf(() => checkLink(app.services, { token, purpose }));
    expect([await check(reset, 'reset'), await check(reset, 'invite')]).toEqual([
      'none',
      'forbidden',
    ]);

    app.pass(HOUR);
    expect([await check(reset, 'reset'), await check(invite, 'invite')]).toEqual([
      'forbidden',
      'none',
    ]);
    expect(await refusalOf(() => resetPassword(app.services, reset, PASSWORD))).toBe('forbidden');
    app.pass(7 * DAY - HOUR);
    expect(await refusalOf(() => join({ invite }))).toBe('forbidden');
    app.pass(23 * DAY - 1);
    expect((await userOfSession(app.services, session)).id).toBe(user.id);
    app.pass(1);
    expect(await userOfSession(app.services, session)).toBeNull();
    expect((await sweepAll(app.services)).keysRemoved).toBe(3);
  });

  test('a token’s use is noted once a minute, and it stops at its expiry', async () => {
    const { token } = await newToken({ expires: HOUR });
    const start = app.time;
    async function notedAfter(ms) {
      app.pass(ms);
      await callerOfToken(app.services, token);
      return Date.parse((await listTokens(app.services, user))[0].lastUsedAt) - start;
    }
    expect([await notedAfter(0), await notedAfter(MINUTE - 1), await notedAfter(1)]).toEqual([
      0,
      0,
      MINUTE,
    ]);
    expect(await notedAfter(HOUR - MINUTE - 1)).toBe(HOUR - 1);
    expect(await refusalOf(() => notedAfter(1))).toBe('unauthenticated');
  });

  test('a signed link lasts a minute, or until its paste expires', async () => {
    const [lasting, brief] = await times(2, async (at) => {
      const { id } = await mine('text', { visibility: 'private', expires: ['1h', '30s'][at] });
      const { url } = await createRawLink(app.services, id, { caller, password: null });
      return () => refusalOf(() => openSignedLink(app.services, id, url.split('/').at(-1)));
    });
    app.pass(MINUTE / 2);
    expect([await lasting(), await brief()]).toEqual(['none', 'gone']);
    app.pass(MINUTE / 2);
    expect(await lasting()).toBe('forbidden');
  });

  test('an expired paste leaves the list and the quota, with no job running', async () => {
    await mine('x'.repeat(1000), { expires: '1m' });
    expect(await refusalOf(() => mine('x'))).toBe('quota_exceeded');
    app.pass(MINUTE);
    expect((await listOwnPastes(app.services, user.id, {})).items).toEqual([]);
    expect(await storage()).toMatchObject({ pastes: 0, usedBytes: 0 });
    expect(await refusalOf(() => mine('x'.repeat(1000)))).toBe('none');
  });
});

describe('a reservation', () => {
  async function reserveAndPut(options = {}) {
    const choices = {
      caller,
      client: newClient(),
      options: parsePasteOptions(Object.entries(options)),
      password: null,
    };
    const file = await reserveUpload(app.services, 4, choices);
    const grant = new URL(file.uploadUrl).searchParams.get('grant');
    await stageUpload(app.services, { id: file.id, grant }, async function* () {
      yield Buffer.from('text');
    });
    return file;
  }

  test('that is abandoned is collected after two hours, with its bytes and its share of the quota', async () => {
    const [abandoned, finished] = await times(2, () => reserveAndPut({ expires: '1m' }));
    app.pass(2 * HOUR - 1);
    expect((await sweep(app.services)).erased).toBe(0);
    await completeUpload(app.services, caller, finished.id);

    app.pass(1);
    expect(await refusalOf(() => completeUpload(app.services, caller, abandoned.id))).toBe('gone');
    expect((await sweep(app.services)).erased).toBe(1);
    expect(bodyFiles(app.dataDir, abandoned.id)).toEqual([]);
    expect([await app.read(finished), (await storage()).usedBytes]).toEqual(['text', 4]);
  });

  test('survives a failed completion', async () => {
    const file = await reserveAndPut();
    vi.spyOn(app.blobs, 'open').mockRejectedValueOnce(new Error('EIO'));
    expect(await refusalOf(() => completeUpload(app.services, caller, file.id))).toBe('fault');
    await completeUpload(app.services, caller, file.id);
    expect([await app.read(file), bodyFiles(app.dataDir, file.id).length]).toEqual(['text', 1]);
  });
});

test('no credential is stored as it is, and an account has at most 100 tokens', async () => {
  const secrets = [
    PASSWORD,
    (await newToken()).token,
    await startSession(app.services, user),
    secretOf(await resetLinkFor(app.services, OPERATOR, user.username)),
  ];
  const tables = ['users', 'api_tokens', 'sessions', 'one_time_links'];
  const stored = JSON.stringify(
    await app.pglite.exec(tables.map((name) => `TABLE ${name}`).join(';')),
  );
  expect(stored).toContain('$argon2id$');
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);

  for (let made = 1; made < 100; made++) await newToken();
  expect(await refusalOf(newToken)).toBe('forbidden');
});

test('a sign-in that a password change overtakes gives no session', async () => {
  await changePassword(app.services, user, 'another password');
  expect(await userOfSession(app.services, await startSession(app.services, user))).toBeNull();
});

test('a reset is mailed once in five minutes, and a new address voids it', async () => {
  const sendMail = vi.fn(async () => {});
  app.services.sendMail = sendMail;
  for (const login of ['nobody', user.username, user.email]) await askForReset(app.services, login);
  await runJobs();
  app.pass(5 * MINUTE);
  await askForReset(app.services, user.email);
  await runJobs();
  expect(sendMail.mock.calls.map(([{ to }]) => to)).toEqual([user.email, user.email]);

  const [, secret] = /\/reset#(\S+)/.exec(sendMail.mock.lastCall[0].text);
  await app.db.changeUser(user.id, { email: 'new@example.test' });
  expect(await refusalOf(() => resetPassword(app.services, secret, PASSWORD))).toBe('forbidden');
});

test('whatever voids a mailed link lets another be mailed at once', async () => {
  const sendMail = vi.fn(async () => {});
  app.services.sendMail = sendMail;
  async function ask() {
    await askForReset(app.services, user.username);
    await runJobs();
    return /\/reset#(\S+)/.exec(sendMail.mock.lastCall[0].text)[1];
  }
  await ask();
  await app.db.changeUser(user.id, { email: 'new@example.test' });
  await resetPassword(app.services, await ask(), PASSWORD);
  await ask();
  await ask();
  const sentTo = sendMail.mock.calls.map(([{ to }]) => to);
  expect(sentTo).toEqual([user.email, 'new@example.test', 'new@example.test']);
});

test('making a link for someone and using it are audited, without its secret', async () => {
  const reset = secretOf(await resetLinkFor(app.services, OPERATOR, user.username));
  const invite = secretOf(await createInvite(app.services, caller));
  const setup = secretOf(await renewSetupLink(app.services));
  app.pass(1);
  await times(2, () => refusalOf(() => resetPassword(app.services, reset, PASSWORD)));
  await refusalOf(() => join({ invite, username: user.username }));
  const guest = await join({ invite });
  app.pass(1);
  const admin = await join({ invite: setup });

  const entries = await app.prisma.auditEntry.findMany({
    orderBy: [{ action: 'asc' }, { at: 'asc' }],
  });
  expect(entries.map(({ action, actor, subjectId }) => [action, actor, subjectId])).toEqual([
    ['invite', user.username, 'invites'],
    ['invite_used', guest.username, guest.id],
    ['invite_used', admin.username, admin.id],
    ['password_reset', user.username, user.id],
    ['reset_link', '(operator)', user.id],
  ]);
  const [invited, joined, , used, made] = entries.map(({ detail }) => detail);
  expect([joined, used]).toEqual([`${guest.username}: ${invited}`, made]);
  for (const secret of [reset, invite, setup]) {
    expect(JSON.stringify(entries)).not.toContain(secret.slice(0, 8));
  }
});

test('pastes of one millisecond are each listed once', async () => {
  const made = await times(5, () => mine('text'));
  const seen = [];
  for (let cursor; cursor !== null;) {
    const page = await listOwnPastes(app.services, user.id, { limit: 2, cursor });
    seen.push(...page.items);
    cursor = page.nextCursor;
  }
  expect(seen.map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
});

test('an export says which body it could not read, and holds the rest', async () => {
  const [lost, kept] = await times(2, () => mine('text'));
  await app.blobs.delete([(await app.row(lost)).bodyKey]);
  app.restart();
  const zip = await new Response(exportAccount(app.services, user)).arrayBuffer();
  const files = unzipSync(new Uint8Array(zip));
  expect(Object.keys(files)).toEqual([
    'account.json',
    `pastes/${kept.id}.txt`,
    'pastes.jsonl',
    'LEFT-OUT.txt',
  ]);
  expect(Buffer.from(files['pastes.jsonl']).toString()).toMatch(
    new RegExp(`${lost.id}.*could not be read`),
  );
});

test('a deletion that stops part way is finished by its job, and a late create is refused', async () => {
  const paste = await mine('text');
  vi.spyOn(app.db, 'endOwnedPastes').mockRejectedValueOnce(new Error('The database went away.'));
  await refusalOf(() => deleteAccount(app.services, user));
  expect(await app.read(paste)).toBe('text');
  expect(await refusalOf(() => mine('late'))).toBe('unauthenticated');

  await runJobs();
  expect(await refusalOf(() => app.read(paste))).toBe('gone');
  await sweep(app.services);
  expect(bodyFiles(app.dataDir)).toEqual([]);
});
