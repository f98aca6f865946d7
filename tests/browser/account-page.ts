import { randomBytes } from 'node:crypto';
import { startGitHub } from '../support/github-stand-in';
import { startMailServer } from '../support/mail-server';
import { startOidc } from '../support/oidc-server';
import { ADMIN_TOKEN, freePort, startServer } from '../support/server';
import { expect, test } from './fixtures';

export const PASSWORD = 'correct horse 日本';
export const HOSTILE = '<img src=x onerror=alert(1)></script>"&amp;';

export const newName = () => `user-${randomBytes(5).toString('hex')}`;
export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const field = (within, label) => within.getByLabel(label, { exact: true });
export const section = (page, name) => page.getByRole('region', { name, exact: true });
export const rows = (page, name = 'Pastes') =>
  page.getByRole('list', { name }).getByRole('listitem');
/** Next has an alert of its own, outside the page's main part. */
export const alert = (page) => page.getByRole('main').getByRole('alert');
export const signedInFlag = (page) =>
  page.evaluate(() => localStorage.getItem('pastewell.signedIn'));

export async function fill(within, values, action) {
  await expect(button(within, action)).toBeEnabled();
  for (const [label, value] of Object.entries(values)) await field(within, label).fill(value);
  await button(within, action).click();
}

export function signInByForm(page, username, password = PASSWORD) {
  return fill(page, { Username: username, Password: password }, 'Sign in');
}

export function callApi(server, method, path, { token, body } = {}) {
  return fetch(`http://127.0.0.1:${server.port}/api/v1${path}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
}

export async function asAdmin(server, method, path, body) {
  const reply = await callApi(server, method, path, { token: ADMIN_TOKEN, body });
  expect(reply.ok).toBe(true);
  return reply.json();
}

export async function newAccount(server, more = {}) {
  return (
    await asAdmin(server, 'POST', '/accounts', { username: newName(), password: PASSWORD, ...more })
  ).username;
}

/** Gives the page's browser a session, without the time that the form takes. */
export async function startSession({ request }, username) {
  const { csrfToken } = await (await request.get('/api/auth/csrf')).json();
  const form = { csrfToken, username, password: PASSWORD };
  await request.post('/api/auth/callback/credentials', { form, maxRedirects: 0 });
}

export async function signedInAccount(page, server, more) {
  const username = await newAccount(server, more);
  await startSession(page, username);
  return username;
}

/** The account that the page's browser is signed in to, or null. */
export async function accountOf({ request }) {
  const reply = await request.get('/api/v1/account');
  return reply.ok() ? reply.json() : null;
}

export async function pasteAs({ request }, server, data, params = {}) {
  const reply = await request.post('/api/v1/pastes', {
    data,
    params,
    headers: { Origin: server.siteUrl },
  });
  expect(reply.status()).toBe(201);
  return reply.json();
}

/** Tests of a site that has mail, GitHub and an OIDC provider, as `server.mail` and so on. */
export function testWithServices(settings = {}) {
  return test.extend({
    server: [
      async ({}, provide) => {
        const port = await freePort();
        const services = await Promise.all([
          startMailServer(),
          startGitHub(),
          startOidc(`http://localhost:${port}`),
        ]);
        const [mail, github, oidc] = services;
        const env = { ...mail.env, ...github.env, ...oidc.env, OIDC_NAME: 'Acme ID', ...settings };
        const server = await startServer({ port, env });
        await provide({ ...server, mail, github, oidc });
        await server.stop();
        await Promise.all(services.map((service) => service.stop()));
      },
      { scope: 'worker' },
    ],
  });
}
