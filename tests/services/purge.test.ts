// Cloudflare and Fastly cannot run here. These servers give their documented replies and errors.
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { audienceHeaders } from '@/lib/http/paste-headers';
import { parseConfig } from '@/lib/infra/config/config';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { MAX_ATTEMPTS } from '@/lib/jobs/topic-runner';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { localServer } from '../support/local-server';
import { inProcessApp } from '../support/services';

const app = inProcessApp();
const cloudflareError = (code, message) => ({
  success: false,
  errors: [{ code, message }],
  result: null,
});

const PROVIDERS = {
  cloudflare: {
    env: { CLOUDFLARE_ZONE_IDS: 'zone1', CLOUDFLARE_API_TOKEN: 'token' },
    tagHeader: 'Cache-Tag',
    call: { url: '/client/v4/zones/zone1/purge_cache', headers: { authorization: 'Bearer token' } },
    tagsOf: (body) => JSON.parse(body).tags,
    maxTags: 100,
    accept: () => ({ json: { success: true, errors: [], messages: [], result: { id: 'zone1' } } }),
    refusals: [
      { status: 403, json: cloudflareError(10000, 'Authentication error') },
      { json: cloudflareError(1, 'No') },
    ],
    throttle: () => ({
      status: 429,
      headers: { 'Retry-After': '120' },
      json: cloudflareError(1134, 'Rate limit'),
    }),
  },
  fastly: {
    env: { FASTLY_SERVICE_IDS: 'service1', FASTLY_API_TOKEN: 'token' },
    tagHeader: 'Surrogate-Key',
    call: { url: '/service/service1/purge', headers: { 'fastly-key': 'token' } },
    tagsOf: (body) => JSON.parse(body).surrogate_keys,
    maxTags: 256,
    accept: (tags) => ({ json: Object.fromEntries(tags.map((tag, at) => [tag, `purge-${at}`])) }),
    refusals: [
      { status: 401, json: { msg: 'Provided credentials are missing or invalid' } },
      { json: {} },
    ],
    throttle: () => ({
      status: 429,
      headers: { 'Fastly-RateLimit-Reset': Math.ceil(app.time / SECOND) + 120 },
      json: { msg: 'Too many' },
    }),
  },
};

let api, edge, relay;
const events = () =>
  app.prisma.outboxEvent.findMany({ where: { topic: { not: 'audit.recorded' } } });
const recorded = async () =>
  (await app.prisma.auditEntry.findMany({ orderBy: { at: 'asc' } })).map(({ action }) => action);

async function turn(afterMs = 0) {
  app.pass(afterMs);
  await relay.startDue();
  await relay.idle();
}

async function deleted(options) {
  const paste = await app.create('text', options);
  await deletePaste(app.services, paste.id, paste.deleteToken);
  await app.prisma.outboxEvent.deleteMany({ where: { topic: 'paste.created' } });
  return paste;
}

describe.each(Object.entries(PROVIDERS))('purging %s', (name, provider) => {
  const accepting = ({ body }) => provider.accept(provider.tagsOf(body));

  beforeEach(async () => {
    [api, edge] = [await localServer(accepting), await localServer(() => ({ status: 410 }))];
    const urls = {
      APP_URL: 'https://paste.test',
      CONTENT_URL: 'https://raw.test',
      CDN_API_URL: api.url,
      CDN_CHECK_URL: edge.url,
    };
    app.foundations.config = parseConfig({ CDN: name, ...provider.env, ...urls });
    app.restart();
    relay = new OutboxRelay(app.services);
    onTestFinished(() => (app.services.shutdown.abort(), api.stop(), edge.stop()));
  });

  test('purges twice by the tag that replies carry, checks both links, and records it', async () => {
    const paste = await deleted();
    const live = { ...(await app.row(paste)), expiresAt: null };
    const { [provider.tagHeader]: tag, 'Cache-Control': kept } = audienceHeaders(
      app.services,
      live,
      'bytes',
    );
    expect(kept).toBe('public, max-age=300, s-maxage=86400');

    await turn();
    await turn(SECOND);
    expect([api.requests.length, await recorded()]).toEqual([1, ['purge']]);
    await turn(3 * SECOND);
    expect(api.requests).toMatchObject(Array(2).fill({ method: 'POST', ...provider.call }));
    expect(api.requests.map(({ body }) => provider.tagsOf(body))).toEqual([[tag], [tag]]);
    expect(api.requests[0].headers).not.toHaveProperty('fastly-soft-purge');
    expect(edge.requests.map(({ headers, url }) => `https://${headers.host}${url}`).sort()).toEqual(
      [paste.url, paste.rawUrl],
    );
    expect([await recorded(), await events()]).toEqual([['purge', 'purge-confirmed'], []]);
  });

  test('tells the provider nothing of a paste that it never held', async () => {
    await deleted({ burn: 'true' });
    await turn();
    expect([api.requests, await events()]).toEqual([[], []]);
  });

  test('purges again for as long as a link is still served', async () => {
    await deleted();
    edge.answer = ({ url }) => ({ status: url.startsWith('/raw/') ? 200 : 410 });
    await turn();
    await turn(4 * SECOND);
    expect(await events()).toMatchObject([{ lastError: expect.stringContaining('410 and 200') }]);
    edge.answer = () => ({ status: 410 });
    await turn(2 * SECOND);
    expect([api.requests.length, await events()]).toEqual([3, []]);
  });

  test('retries within seconds, and goes on after it is a dead letter', async () => {
    const paste = await deleted();
    const failures = [
      ...provider.refusals,
      { status: 500, body: paste.id },
      { body: '<html>' },
      null,
    ];
    api.answer = () => failures[api.requests.length % failures.length];
    for (let attempt = 1; attempt <= MAX_ATTEMPTS + 2; attempt++) {
      await turn(10 * SECOND);
      const [{ deadAt, lastError }] = await events();
      expect([api.requests.length, deadAt !== null]).toEqual([attempt, attempt >= MAX_ATTEMPTS]);
      expect(lastError).not.toContain(paste.id);
    }
    api.answer = accepting;
    await turn(10 * SECOND);
    await turn(10 * SECOND);
    expect(await recorded()).toEqual(['purge-failed', 'purge', 'purge-confirmed']);
    expect(await events()).toEqual([]);
  });

  test('batches tags up to the most that a call takes', async () => {
    await times(provider.maxTags + 10, (at) => app.services.cdn.purge(`paste-${at}`));
    expect(api.requests.map(({ body }) => provider.tagsOf(body).length)).toEqual([
      provider.maxTags,
      10,
    ]);
  });

  /** Resolves once a purge has been refused a turn, and so is waiting. */
  async function untilWaiting() {
    const { takeTurn } = app.db;
    await new Promise((resolve) => {
      app.db.takeTurn = (...args) => takeTurn(...args).then((taken) => (taken || resolve(), taken));
    });
  }

  test('keeps to the rate limit, also across a restart, and waits as long as a 429 asks', async () => {
    const burst = name === 'cloudflare' ? 20 : 5;
    for (let at = 0; at < burst; at++) await app.services.cdn.purge('tag');
    app.restart();
    const waiting = times(3, (at) => app.services.cdn.purge(`paste-${at}`));
    await untilWaiting();
    expect(api.requests).toHaveLength(burst);

    api.answer = provider.throttle;
    app.pass(12 * SECOND);
    await expect(waiting).rejects.toThrow('429');
    api.answer = accepting;
    app.pass(2 * MINUTE - SECOND);
    const later = app.services.cdn.purge('tag');
    await untilWaiting();
    app.pass(2 * SECOND);
    await later;
    expect(api.requests).toHaveLength(burst + 2);
  });
});
