import { afterAll, beforeAll, expect, test } from 'vitest';
import { localServer } from '@/tests/support/local-server';
import { freePort } from '@/tests/support/server';
import { discoverIssuer } from './oidc-discovery';

const TENANT = '8eaef023-2b34-4da1-9baa-8bc8c9d6a490';
const ENDPOINTS = { authorization_endpoint: '/a', token_endpoint: '/t', userinfo_endpoint: '/u' };

/** The issuer that Entra ID and Authentik name in the document at each path. */
const NAMED = {
  [`/${TENANT}/v2.0`]: `/${TENANT}/v2.0`,
  [`/${TENANT}`]: `https://sts.windows.net/${TENANT}/`,
  '/common/v2.0': '/{tenantid}/v2.0',
  '/organizations/v2.0': '/{tenantid}/v2.0',
  '/acme.onmicrosoft.com/v2.0': `/${TENANT}/v2.0`,
  '/application/o/pastewell': '/application/o/pastewell/',
  '/application/o/global': '/',
};

let provider;
beforeAll(async () => {
  provider = await localServer(({ url }) => {
    const path = url.replace('/.well-known/openid-configuration', '');
    const named = NAMED[path]?.replace(/^\//, `${provider.url}/`);
    if (named) return { json: { issuer: named, ...ENDPOINTS } };
    const issuer = provider.url + path;
    const odd = {
      '/page': { body: '<html>' },
      '/long': { json: { issuer, ...ENDPOINTS, more: 'x'.repeat(1 << 20) } },
      '/moved': { status: 302, headers: { Location: `/${TENANT}/v2.0` } },
      '/down': { status: 502 },
      '/bare': { json: { issuer, ...ENDPOINTS, userinfo_endpoint: undefined } },
    };
    return odd[path] ?? { status: 404 };
  });
});
afterAll(() => provider.stop());

test.each([
  ['/application/o/pastewell', '/application/o/pastewell/'],
  ['/application/o/pastewell/', '/application/o/pastewell/'],
  [`/${TENANT}/v2.0`, `/${TENANT}/v2.0`],
  [`/${TENANT}/v2.0/`, `/${TENANT}/v2.0`],
])('%s is the issuer %s', async (given, named) => {
  expect((await discoverIssuer(provider.url + given)).issuer).toBe(provider.url + named);
});

test.each([
  ['/common/v2.0', /Set OIDC_ISSUER to http:\S+\/TENANT_ID\/v2\.0/],
  ['/organizations/v2.0', /Set OIDC_ISSUER to http:\S+\/TENANT_ID\/v2\.0/],
  [`/${TENANT}`, /Set OIDC_ISSUER to http:\S+\/TENANT_ID\/v2\.0/],
  ['/acme.onmicrosoft.com/v2.0', `${TENANT}/v2.0. Set OIDC_ISSUER to that`],
  ['/application/o/global/', 'set the issuer mode'],
  ['/application/o/pastewell/.well-known/openid-configuration', 'Remove /.well-known'],
  ['/misspelt', '(it answered 404). Copy the issuer URL'],
  ['/moved', '(it answered 302)'],
  ['/page', 'no discovery document'],
  ['/long', 'no discovery document'],
  ['/down', 'answered 502. Check that it is running'],
  ['/bare', 'no userinfo_endpoint'],
])('%s is refused with its remedy', async (given, remedy) => {
  await expect(discoverIssuer(provider.url + given)).rejects.toThrow(remedy);
});

test('a provider that is not there is named as such, and a password is not repeated', async () => {
  const host = `127.0.0.1:${await freePort()}`;
  await expect(discoverIssuer(`http://${host}`)).rejects.toThrow(/ECONNREFUSED.*Check OIDC_ISSUER/);
  await expect(discoverIssuer(`http://ada:hunter2@${host}`)).rejects.toThrow(
    /^(?!.*hunter2).*Remove/,
  );
});
