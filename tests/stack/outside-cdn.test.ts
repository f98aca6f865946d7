// The real gateway and Varnish under a CDN, with each way of setting them up, right or wrong.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parseConfig } from '@/lib/infra/config/config';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { SECOND } from '@/lib/shared/units/duration';
import { startGateway, startVarnish } from '../../scripts/stack/edge.mjs';
import { callsOn } from '../support/calls';
import { clientOf } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { localServer } from '../support/local-server';
import { freePort } from '../support/server';
import { inProcessApp } from '../support/services';
import { hasStack } from '../support/stack';

const CDNS = {
  cloudflare: { loop: 'cloudflare; loops=1', tagHeader: 'cache-tag', tagsAs: 'tags' },
  fastly: { loop: 'Fastly, Fastly', tagHeader: 'surrogate-key', tagsAs: 'surrogate_keys' },
};

function secondsKept({ status, headers: { 'cache-control': control } }) {
  if (status !== 200 || !control.startsWith('public')) return 0;
  return Number((/s-maxage=(\d+)/.exec(control) ?? /max-age=(\d+)/.exec(control))[1]);
}

describe.runIf(hasStack)('a CDN in front of the gateway', () => {
  const app = inProcessApp();
  const calls = callsOn(app);
  const gateways = {};
  let folder, origin, varnish;

  beforeAll(async () => {
    origin = await localServer(async ({ method, url, headers }) => {
      if (url === '/healthz') return {};
      const reply = await calls.send(method, `https://${headers.host}${url}`);
      return { ...reply, body: reply.bytes };
    });
    const appPorts = Array(2).fill(new URL(origin.url).port);
    varnish = await startVarnish((folder = scratchFolder()), appPorts);
    for (const [name, varnishPort, env] of [
      ['BEHIND_CDN set', varnish.port, { BEHIND_CDN: '1' }],
      ['BEHIND_CDN forgotten', varnish.port, {}],
      ['Varnish down', await freePort(), {}],
    ]) {
      gateways[name] = await startGateway({ port: await freePort(), varnishPort, appPorts, env });
    }
  });
  afterAll(async () => {
    await Promise.all([varnish, ...Object.values(gateways)].map((part) => part.stop()));
    origin.stop();
    remove(folder);
  });

  /** A stand-in that keeps what it is told to, on the test's clock, and has the CDN's purge call. */
  async function siteBehind(name, gateway, setting) {
    const { loop, tagHeader, tagsAs } = CDNS[name];
    const behind = clientOf({ port: gateways[gateway].port, siteUrl: 'https://paste.test' });
    const kept = new Map();
    async function get(address) {
      if (kept.get(address)?.until > app.time) return kept.get(address);
      const reply = await behind.get(address, { 'CDN-Loop': loop });
      kept.set(address, { ...reply, until: app.time + secondsKept(reply) * SECOND });
      return reply;
    }
    const cdn = await localServer(async ({ method, body }) => {
      // The check after a purge. Pages are not in the route table, so the raw link stands for both.
      if (method === 'HEAD') return { status: (await get(paste.rawUrl)).status };
      const tags = JSON.parse(body)[tagsAs];
      if (!tags) return { status: 400 };
      for (const [address, reply] of kept)
        if (tags.includes(reply.headers[tagHeader])) kept.delete(address);
      return { json: { success: true, ...Object.fromEntries(tags.map((tag) => [tag, '1'])) } };
    });
    const config = parseConfig({
      ...{ APP_URL: 'https://paste.test', CONTENT_URL: 'https://raw.test', RATE_LIMITS: 'off' },
      ...{ CDN: setting, CDN_API_URL: cdn.url, CDN_CHECK_URL: cdn.url },
      ...{ CLOUDFLARE_ZONE_IDS: 'zone', CLOUDFLARE_API_TOKEN: 'token' },
      ...{ FASTLY_SERVICE_IDS: 'service', FASTLY_API_TOKEN: 'token' },
      VARNISH_URLS: varnish.purgeUrl,
    });
    app.restart({ config });
    onTestFinished(() => (app.services.shutdown.abort(), cdn.stop()));

    const paste = await calls.create('text');
    await app.prisma.outboxEvent.deleteMany();
    await expect.poll(async () => (await behind.get(paste.rawUrl)).status).toBe(200);
    if (gateway === 'Varnish down')
      await expect.poll(() => gateways[gateway].output).toContain('cache/varnish is DOWN');
    return { first: await get(paste.rawUrl), behind, paste, read: () => get(paste.rawUrl) };
  }

  async function deleteAndPurge({ id, deleteToken }) {
    const headers = { 'X-Delete-Token': deleteToken };
    expect((await calls.api('DELETE', `pastes/${id}`, undefined, { headers })).status).toBe(204);
    const relay = new OutboxRelay(app.services);
    for (const afterMs of [0, 4 * SECOND]) {
      app.pass(afterMs);
      await relay.startDue();
      await relay.idle();
    }
  }

  test('with CDN=varnish, Varnish serves the paste, and only a CDN is told not to keep it', async () => {
    const { first, behind, paste } = await siteBehind('fastly', 'BEHIND_CDN forgotten', 'varnish');
    expect([first.headers, (await behind.get(paste.rawUrl)).headers]).toMatchObject([
      { 'cache-status': 'Varnish; hit', 'cache-control': 'private, max-age=300' },
      { 'cache-status': 'Varnish; hit', 'cache-control': 'public, max-age=300' },
    ]);
  });

  describe.each(['BEHIND_CDN set', 'BEHIND_CDN forgotten', 'Varnish down'])('%s', (gateway) => {
    test.each(Object.keys(CDNS))('%s keeps a paste for a day, or until its purge', async (name) => {
      const { first, paste, read } = await siteBehind(name, gateway, name);
      await deleteAndPurge(paste);
      expect((await read()).status).toBe(410);
      expect(await app.prisma.auditEntry.findMany()).toContainEqual(
        expect.objectContaining({ action: 'purge-confirmed' }),
      );
      expect(secondsKept(first)).toBe(86_400);
      expect('cache-status' in first.headers).toBe(gateway === 'BEHIND_CDN forgotten');
    });

    test.each([
      ['cloudflare', ''],
      ['cloudflare', 'varnish'],
      ['cloudflare', 'fastly'],
      ['fastly', 'cloudflare'],
    ])('%s, which CDN=%s never purges, loses a paste in a minute', async (name, setting) => {
      const { first, paste, read } = await siteBehind(name, gateway, setting);
      expect(first.text).toBe('text');
      await deleteAndPurge(paste);
      app.pass(56 * SECOND);
      expect((await read()).status).toBe(410);
    });
  });
});
