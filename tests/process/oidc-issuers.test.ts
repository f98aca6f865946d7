// Issuers as real providers spell them. tests/browser has the rest of signing in.
import { expect, onTestFinished, test } from 'vitest';
import { newDataDir, remove } from '../support/data-dir';
import { startOidc } from '../support/oidc-server';
import { freePort, startServer } from '../support/server';

/** Follows the redirects as a browser would, with one jar of cookies, and says where they end. */
async function signIn({ siteUrl }) {
  const jar = new Map();
  async function visit(address, init) {
    const headers = { Cookie: [...jar.values()].join('; ') };
    const reply = await fetch(address, { ...init, headers, redirect: 'manual' });
    for (const line of reply.headers.getSetCookie())
      jar.set(line.split('=')[0], line.split(';')[0]);
    const [text, next] = [await reply.text(), reply.headers.get('location')];
    const url = next && new URL(next, address);
    if (!url) return JSON.parse(text);
    return url.origin === siteUrl && !url.pathname.startsWith('/api/') ? url : visit(url);
  }
  const { csrfToken } = await visit(`${siteUrl}/api/auth/csrf`);
  const body = new URLSearchParams({ csrfToken });
  const { searchParams } = await visit(`${siteUrl}/api/auth/signin/oidc`, { method: 'POST', body });
  const { username } = await visit(`${siteUrl}/api/v1/account`);
  return { username, error: searchParams.get('error') };
}

test('a trailing slash parts nobody from their account, and the log says why a sign-in failed', async () => {
  const [port, dataDir] = [await freePort(), await newDataDir()];
  const authentik = await startOidc(`http://localhost:${port}`, '/application/o/pastewell/');
  let server;
  onTestFinished(async () => {
    await Promise.all([server?.stop(), authentik.stop()]);
    remove(dataDir);
  });
  async function signInWith(OIDC_ISSUER) {
    await server?.stop();
    server = await startServer({ port, dataDir, env: { ...authentik.env, OIDC_ISSUER } });
    return signIn(server);
  }

  authentik.willLogIn({ sub: 'a1', preferred_username: 'ada' });
  const spelt = authentik.env.OIDC_ISSUER;
  expect(await signInWith(spelt)).toEqual({ username: 'ada', error: null });
  expect(await signInWith(spelt.slice(0, -1))).toEqual({ username: 'ada', error: null });

  await authentik.stop();
  expect(await signIn(server)).toEqual({ error: 'Configuration' });
  await expect.poll(server.log).toMatch(/cannot be reached.*Check OIDC_ISSUER.*A sign-in failed/);
});
