// Reset mail, from the request to a real SMTP server over TLS.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createLogger } from '@/lib/infra/log/log';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { answer, newName, PASSWORD } from '../support/accounts';
import { callsOn } from '../support/calls';
import { startMailServer } from '../support/mail-server';
import { has } from '../support/programs';
import { gate, inProcessApp } from '../support/services';

const app = inProcessApp();
const { api, configure, runJobs } = callsOn(app);
const EMAIL = 'ada@mail.test';
const SMTP_PASSWORD = 'swordfish:/?#%+ é';

function newCertificate(altName) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(app.dataDir, name));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail -addext subjectAltName=${altName}`;
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], {
    stdio: 'ignore',
  });
  return { key: fs.readFileSync(key, 'utf8'), cert: fs.readFileSync(cert, 'utf8') };
}

/** Asks for a reset on a site whose SMTP_URL names a new mail server, with this password and query. */
async function askThrough(tls, { password = SMTP_PASSWORD, query = {} }) {
  const server = await startMailServer({ tls, password: SMTP_PASSWORD });
  onTestFinished(server.stop);
  const url = new URL(server.env.SMTP_URL);
  url.password = encodeURIComponent(password);
  url.search = `${new URLSearchParams(query)}`;
  const lines = [];
  const log = createLogger('trace', { write: (line) => lines.push(line) });
  configure({ ...server.env, SMTP_URL: url.href }, { log });

  await answer(
    api('POST', 'accounts', { username: newName(), password: PASSWORD, email: EMAIL }),
    201,
  );
  await answer(api('POST', 'password-resets', { login: EMAIL }), 202);
  await runJobs();
  return { mails: server.sentTo(EMAIL), logins: server.logins, log: lines.join('') };
}

describe.runIf(has('openssl')).each([
  ['smtps://', true],
  ['STARTTLS', false],
])('mail by %s', (_, secure) => {
  let tls, trusting;
  beforeAll(() => {
    tls = { ...newCertificate('IP:127.0.0.1'), secure };
    trusting = { 'tls.ca': tls.cert };
  });

  test('logs in over TLS, and delivers a link that works', async () => {
    const { mails, logins } = await askThrough(tls, { query: trusting });
    expect(logins).toEqual([{ username: 'pastewell', secure: true }]);
    expect(mails).toHaveLength(1);
    const [, token] = /\/reset#(\S+)/.exec(mails[0].text);
    await answer(api('POST', 'password-resets/complete', { token, newPassword: PASSWORD }));
  });

  test('with a wrong login sends nothing, and keeps the password out of the log and the job', async () => {
    const password = 'hunter2 hunter2';
    const { mails, log } = await askThrough(tls, { password, query: trusting });
    expect(mails).toEqual([]);
    expect(log).toMatch(/not sent \(EAUTH\).*535.*SMTP_URL/);
    const kept = log + JSON.stringify(await app.prisma.outboxEvent.findMany());
    for (const secret of ['hunter2', btoa(`\0pastewell\0${password}`), EMAIL]) {
      expect(kept).not.toContain(secret);
    }
  });

  test('gives no login to a server whose certificate is not trusted, or is for another host', async () => {
    const other = { ...newCertificate('DNS:other.test'), secure };
    for (const [offered, query] of [
      [tls, {}],
      [other, { 'tls.ca': other.cert }],
    ]) {
      const { mails, logins, log } = await askThrough(offered, { query });
      expect([mails, logins]).toEqual([[], []]);
      expect(log).toMatch(/not sent.*certificate/);
      expect(log).not.toContain('swordfish');
    }
  });
});

test('a % in the password of SMTP_URL that starts no escape stands for itself', async () => {
  const server = await startMailServer({ password: '100%sure=%FF' });
  onTestFinished(server.stop);
  configure({ ...server.env, SMTP_URL: server.env.SMTP_URL.replaceAll('%25', '%') });
  await app.services.sendMail({ to: EMAIL, subject: 'Hello', text: 'Hello' });
  expect(server.sentTo(EMAIL)).toHaveLength(1);
});

test('with requireTLS, a server that offers no STARTTLS is given no login', async () => {
  const { mails, logins, log } = await askThrough(undefined, { query: { requireTLS: 'true' } });
  expect([mails, logins]).toEqual([[], []]);
  expect(log).toMatch(/not sent.*STARTTLS/);
});

test('a mail that is on its way at shutdown is not sent again after the restart', async () => {
  const [arrived, accepted] = [gate(), gate()];
  const server = await startMailServer({
    beforeAccepting: () => (arrived.open(), accepted.opened),
  });
  onTestFinished(server.stop);
  configure(server.env);
  const account = { username: newName(), password: PASSWORD, email: EMAIL };
  await answer(api('POST', 'accounts', account), 201);
  await answer(api('POST', 'password-resets', { login: EMAIL }), 202);

  const relay = new OutboxRelay(app.services);
  await relay.startDue();
  await arrived.opened;
  app.services.shutdown.abort();
  accepted.open();
  await relay.idle();
  configure(server.env);
  await runJobs();
  expect(server.sentTo(EMAIL)).toHaveLength(1);
});
