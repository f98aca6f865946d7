// Accounts, made through the API as a person would make them.
import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { ADMIN } from './client';

export const PASSWORD = 'correct horse battery';

export const newName = () => `user-${randomBytes(6).toString('hex')}`;
export const bearer = (token) => ({ Authorization: `Bearer ${token}` });
export const secretOf = ({ url }) => new URL(url).hash.slice(1);

/** The reply's JSON, once its status has been checked. */
export async function answer(pending, status = 200) {
  const reply = await pending;
  expect(reply.status, reply.text).toBe(status);
  return reply.json;
}

/** With plain fetch and no credentials, since the address may be a bucket's. */
export async function putFile({ uploadUrl }, body) {
  const reply = await fetch(uploadUrl, { method: 'PUT', body });
  await reply.arrayBuffer();
  return reply.status;
}

const cookiesOf = ({ headers }) => (headers['set-cookie'] ?? []).map((line) => line.split(';')[0]);

export function accountsOf({ server, client }) {
  async function newToken({ username, password }, options = {}) {
    const fields = { username, password, name: 'a test', ...options };
    const made = await answer(client.api('POST', 'tokens', {}, fields), 201);
    return { ...made, headers: bearer(made.token) };
  }

  /** Its `headers` carry a token. An admin signs it up, so SIGNUP makes no difference. */
  async function newAccount({ role, ...more } = {}) {
    const fields = { username: newName(), password: PASSWORD, ...more };
    await answer(client.api('POST', 'accounts', ADMIN, fields), 201);
    if (role) await changeUser(fields, { role });
    return { ...fields, headers: (await newToken(fields)).headers };
  }

  function changeUser({ username }, change) {
    return answer(client.api('PATCH', `admin/users/${username}`, ADMIN, change));
  }

  /** The headers that a page of the site sends once signed in, or null if that is refused. */
  async function signIn({ username, password }) {
    const csrf = await client.get('/api/auth/csrf');
    const Origin = server.siteUrl;
    const reply = await client.send(
      'POST',
      '/api/auth/callback/credentials',
      {
        Origin,
        Cookie: cookiesOf(csrf).join('; '),
        'Content-Type': 'application/x-www-form-urlencoded',
      },
      `${new URLSearchParams({ username, password, ...csrf.json })}`,
    );
    const Cookie = cookiesOf(reply).find((cookie) => /pastewell\.session=./.test(cookie));
    return Cookie ? { Origin, Cookie } : null;
  }

  const reserve = (headers, fields) => answer(client.api('POST', 'uploads', headers, fields), 201);
  const complete = (headers, { id }) => client.api('POST', `uploads/${id}/complete`, headers);

  async function upload(headers, bytes, options = {}) {
    const file = await reserve(headers, { size: Buffer.byteLength(bytes), ...options });
    expect(await putFile(file, bytes)).toBe(200);
    return { ...file, ...(await answer(complete(headers, file))) };
  }

  return {
    newAccount,
    newToken,
    changeUser,
    signIn,
    reserve,
    complete,
    upload,
    describeAccount: (headers) => answer(client.api('GET', 'account', headers)),
    /** 200 while these headers are someone's. */
    statusAs: async (headers) => (await client.api('GET', 'account', headers)).status,
  };
}
