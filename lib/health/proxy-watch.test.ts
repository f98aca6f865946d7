import { expect, test, vi } from 'vitest';
import { parseConfig } from '@/lib/infra/config/config';
import { ProxyWatch } from './proxy-watch';

const HTTP = { APP_URL: 'http://paste.lan' };
const HTTPS = { APP_URL: 'https://paste.example' };
const [APP_URL, UNTRUSTED, NO_CLIENT] = ['proxy.app-url', 'proxy.untrusted', 'proxy.no-client'];

function watching(env) {
  const warn = vi.fn();
  return { warn, watch: new ProxyWatch({ config: parseConfig(env), log: { warn } }) };
}

test.each([
  ['a proxy on this machine', {}, { peer: '::ffff:127.0.0.1' }, [APP_URL, UNTRUSTED], 2],
  ['a trusted one, with no APP_URL', {}, { peer: '8.8.4.4', trusted: true }, [APP_URL], 1],
  ['one that is set up', HTTPS, { peer: '10.0.0.1', trusted: true }, [], 0],
  [
    'one that names no client',
    HTTP,
    { peer: '::1', trusted: true, namesClient: false },
    [NO_CLIENT],
    1,
  ],
  ['a visitor from the internet', {}, { peer: '8.8.4.4' }, [], 0],
  ['a visitor from the internet, to a site on HTTPS', HTTPS, { peer: '8.8.4.4' }, [], 0],
  ['a neighbour, who may be a visitor', {}, { peer: '10.0.0.1' }, [], 2],
  ['a neighbour of a site that must have a proxy', HTTPS, { peer: '10.0.0.1' }, [UNTRUSTED], 1],
  [
    'a neighbour of a site that has its proxy',
    { ...HTTPS, TRUSTED_PROXIES: '::1' },
    { peer: '10.0.0.1' },
    [],
    1,
  ],
  [
    'a neighbour that an admin came through',
    HTTP,
    { peer: '10.0.0.1', byAdmin: true },
    [UNTRUSTED],
    1,
  ],
  ['a CDN that an admin came through', HTTPS, { peer: '8.8.4.4', byAdmin: true }, [UNTRUSTED], 1],
  ['a connection that has closed', {}, { peer: '' }, [], 0],
])('a proxy’s headers from %s', (_, env, { byAdmin, ...request }, shown, logged) => {
  const { warn, watch } = watching(env);
  for (const _twice of [1, 2])
    watch.note({ trusted: false, namesClient: true, ...request }, { byAdmin });
  expect([[...watch.warnings.keys()], warn.mock.calls.length]).toEqual([shown, logged]);
});

test('proxies that are not trusted are warned of once', () => {
  const { warn, watch } = watching(HTTP);
  for (const peer of ['::ffff:10.0.0.1', '10.0.0.2'])
    watch.note({ peer, trusted: false, namesClient: true });
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining(' 10.0.0.1 is not in TRUSTED_PROXIES')],
  ]);
});
