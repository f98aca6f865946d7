// Accounts for the editor's and the viewer's tests, made and used through the API.
import { newAccount, PASSWORD } from './account-page';
import { expect } from './fixtures';

/** One pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mOU+M9QDwADxwGYwHG1vQAAAABJRU5ErkJggg==',
  'base64',
);

/** Calls the API with the page's own cookies. */
function apiOf(page, siteUrl) {
  return async (method, path, data, headers = {}) => {
    const request = { method, data, headers: { Origin: siteUrl, ...headers } };
    const reply = await page.request.fetch(`${siteUrl}/api/v1${path}`, request);
    expect(reply.ok(), `${method} ${path}`).toBe(true);
    const bytes = await reply.body();
    return reply.headers()['content-type']?.includes('json') ? JSON.parse(bytes) : bytes;
  };
}

export async function signIn(page, { siteUrl }, username) {
  const { csrfToken } = await (await page.request.get(`${siteUrl}/api/auth/csrf`)).json();
  await page.request.post(`${siteUrl}/api/auth/callback/credentials`, {
    form: { csrfToken, username, password: PASSWORD },
    headers: { Origin: siteUrl },
    maxRedirects: 0,
  });
  const api = apiOf(page, siteUrl);
  expect(await api('GET', '/account')).toMatchObject({ username });
  return { username, api };
}

export async function signUp(page, site) {
  return signIn(page, site, await newAccount(site));
}

/** Reserves a file, and returns the rest of its upload as `finish`. */
export async function reserve(api, bytes, options = {}, headers = {}) {
  const reserved = await api('POST', '/uploads', { size: bytes.length, ...options }, headers);
  async function finish() {
    expect((await fetch(reserved.uploadUrl, { method: 'PUT', body: bytes })).ok).toBe(true);
    return api('POST', `/uploads/${reserved.id}/complete`);
  }
  return { ...reserved, finish };
}

export const upload = async (...args) => (await reserve(...args)).finish();
