// These services cannot run here, so a local server gives the replies that they document.
import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { safeBrowsing } from './safe-browsing';
import { virusTotal } from './virustotal';
import { webRisk } from './web-risk';

const CLEAN = { status: 'answered', findings: [] };
const [BAD, GOOD] = ['https://www.bad.org/a/b', 'https://good.org/'];
const SUBJECT = { bytes: Buffer.from('the body'), sha256: 'ab'.repeat(32), links: [BAD] };
const googleError = (code, status) => ({ error: { code, message: 'About key-1.', status } });

async function open(create, answer, options) {
  const world = { time: 0, requests: [], taken: [], allow: () => true };
  const server = http.createServer((request, response) => {
    const url = new URL(request.url, 'http://service');
    world.requests.push({ method: request.method, url, headers: request.headers });
    const [status, body, headers] = answer(url) ?? [];
    if (!status) return;
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const scanner = create({
    key: 'key-1',
    baseUrl: `http://127.0.0.1:${server.address().port}`,
    now: () => world.time,
    take: async (...args) => world.allow(world.taken.push(args)),
    timeLimitMs: 60_000,
    ...options,
  });
  const check = (subject, signal) => scanner.check({ ...SUBJECT, ...subject }, signal);
  return Object.assign(world, { check });
}

describe.each([
  ['VirusTotal', virusTotal],
  ['Safe Browsing', safeBrowsing],
  ['Web Risk', webRisk],
])('%s', (_, create) => {
  test.each([
    [[401, { error: { code: 'WrongCredentialsError' } }], 'unavailable', HOUR],
    [[400, googleError(400, 'INVALID_ARGUMENT')], 'unavailable', HOUR],
    [[429, { error: { code: 'QuotaExceededError' } }], 'over_quota', MINUTE],
    [[503, googleError(503, 'UNAVAILABLE'), { 'retry-after': '7' }], 'unavailable', 7000],
    [[404, '<h1>Not found</h1>'], 'unavailable', MINUTE],
    [[200, '<h1>Sign in to this network</h1>'], 'unavailable', MINUTE],
    [[200, { something: 'else' }], 'unavailable', MINUTE],
    [[302, '', { location: '/elsewhere' }], 'unavailable', MINUTE],
  ])('does not take %j for clean', async (reply, status, retryAfterMs) => {
    const { check, requests } = await open(create, () => reply);
    const answer = await check();
    expect(answer).toMatchObject({ status, retryAfterMs, findings: [] });
    expect(answer.reason).not.toMatch(/key-1|bad\.org/);
    expect(requests).toHaveLength(1);
  });

  test('is left alone for as long as it asks', async () => {
    const world = await open(create, () => [429, {}, { 'retry-after': '120' }]);
    await world.check();
    world.time += MINUTE;
    expect(await world.check()).toMatchObject({ status: 'over_quota', retryAfterMs: MINUTE });
    expect(world.requests).toHaveLength(1);
    world.time += MINUTE;
    await world.check();
    expect(world.requests).toHaveLength(2);
  });

  test('is not asked beyond the quota', async () => {
    const world = await open(create, () => [200, {}]);
    world.allow = () => false;
    expect(await world.check()).toMatchObject({ status: 'over_quota' });
    expect(world.requests).toEqual([]);
  });

  test('is given up on when silent, or when the caller stops', async () => {
    const { check } = await open(create, () => null, { timeLimitMs: 50 });
    expect(await check()).toMatchObject({
      status: 'unavailable',
      reason: 'It did not answer in time.',
    });
    await expect(check({}, AbortSignal.abort(new Error('Stop.')))).rejects.toThrow('Stop.');
  });
});

describe('VirusTotal', () => {
  const report = (malicious) => [
    200,
    {
      data: { attributes: { last_analysis_stats: { malicious, suspicious: 20, undetected: 40 } } },
    },
  ];

  test.each([
    [1, []],
    [9, ['suspicious']],
    [10, ['confirmed']],
  ])('with %i engines against a file gives %j', async (engines, verdicts) => {
    const { findings } = await (await open(virusTotal, () => report(engines))).check();
    expect(findings.map(({ verdict }) => verdict)).toEqual(verdicts);
  });

  test('is sent only a hash, once an hour, within both quotas', async () => {
    const world = await open(virusTotal, () => [404, { error: { code: 'NotFoundError' } }]);
    expect([await world.check(), await world.check()]).toEqual([CLEAN, CLEAN]);
    expect(world.requests).toMatchObject([{ method: 'GET', headers: { 'x-apikey': 'key-1' } }]);
    expect(world.requests[0].url.href).toBe(`http://service/api/v3/files/${SUBJECT.sha256}`);
    expect(world.taken).toEqual([
      ['virustotal-minute', 4, MINUTE],
      ['virustotal-day', 500, DAY],
    ]);
    world.time += HOUR;
    await world.check();
    expect(world.requests).toHaveLength(2);
  });
});

describe('Safe Browsing', () => {
  const PROTOBUF = { 'content-type': 'application/x-protobuf' };
  const finding = { scanner: 'safe-browsing', rule: 'SOCIAL_ENGINEERING', verdict: 'suspicious' };
  const asJson = (url) => [
    200,
    { threats: [{ url, threatTypes: [finding.rule] }], cacheDuration: '300s' },
  ];
  // threats { url: "bad.org/a/", threat_types: [2, 99] }, cache_duration { seconds: 300 }
  const message = Buffer.from(
    '\x0a\x10\x0a\x0abad.org/a/\x12\x02\x02\x63\x12\x03\x08\xac\x02',
    'latin1',
  );

  test.each([
    ['JSON', asJson('bad.org/a/')],
    ['protobuf', [200, message, PROTOBUF]],
  ])('remembers hits and misses for as long as its %s says', async (_, reply) => {
    const world = await open(safeBrowsing, () => reply);
    expect((await world.check({ links: [GOOD, BAD] })).findings).toEqual([finding]);
    const [{ url, headers }] = world.requests;
    expect([url.pathname, headers['x-goog-api-key']]).toEqual(['/v5/urls:search', 'key-1']);
    expect(url.searchParams.getAll('urls')).toEqual([GOOD, BAD]);

    world.time += 299_000;
    expect(await world.check({ links: [GOOD] })).toEqual(CLEAN);
    expect((await world.check()).findings).toEqual([finding]);
    expect(world.requests).toHaveLength(1);
    world.time += 1000;
    await world.check();
    expect(world.requests).toHaveLength(2);
  });

  test.each([1, 9, 15, 17, 22])(
    'does not take a message cut off at byte %i for clean',
    async (end) => {
      const { check } = await open(safeBrowsing, () => [200, message.subarray(0, end), PROTOBUF]);
      expect((await check()).status).toBe('unavailable');
    },
  );

  test('remembers no link as clean when it cannot place a threat', async () => {
    const { check } = await open(safeBrowsing, () => asJson('spelt.otherwise.org/'));
    expect([...(await check()).findings, ...(await check()).findings]).toEqual([finding, finding]);
  });

  test('sends long lists in parts, and nothing for no links', async () => {
    const { check, requests } = await open(safeBrowsing, () => [200, { cacheDuration: '1.5s' }]);
    const links = Array.from(
      { length: 70 },
      (_, n) => `${GOOD}${n}${n < 55 ? '' : 'x'.repeat(900)}`,
    );
    expect([await check({ links: [] }), await check({ links })]).toEqual([CLEAN, CLEAN]);
    const sent = requests.map(({ url }) => url.searchParams.getAll('urls'));
    expect(sent.flat()).toEqual(links);
    expect(sent[0]).toHaveLength(50);
    expect(Math.max(...requests.map(({ url }) => url.href.length))).toBeLessThan(8000);
  });
});

describe('Web Risk', () => {
  const finding = { scanner: 'web-risk', rule: 'MALWARE', verdict: 'suspicious' };
  const threat = { threatTypes: ['MALWARE'], expireTime: '1970-01-01T00:01:00.123456789Z' };
  const lists = (url) => [200, url.searchParams.get('uri') === BAD ? { threat } : {}];

  test('remembers a hit until it expires', async () => {
    const world = await open(webRisk, lists);
    expect((await world.check({ links: [GOOD, BAD] })).findings).toEqual([finding]);
    expect(world.requests[0].url.pathname).toBe('/v1/uris:search');
    expect(world.requests[0].url.searchParams.getAll('threatTypes')).toContain('MALWARE');
    expect((await world.check()).findings).toEqual([finding]);
    expect(world.requests).toHaveLength(2);
    world.time += 61_000;
    await world.check({ links: [GOOD, BAD] });
    expect(world.requests).toHaveLength(3);
  });

  test('asks about ten links, each host first', async () => {
    const { check, requests } = await open(webRisk, lists);
    const links = [...Array.from({ length: 20 }, (_, n) => GOOD + n), BAD];
    expect((await check({ links })).findings).toEqual([finding]);
    expect(requests).toHaveLength(10);
  });

  test('keeps what it found before the quota ran out', async () => {
    const world = await open(webRisk, lists);
    world.allow = (count) => count === 1;
    const answer = await world.check({ links: [BAD, GOOD] });
    expect(answer).toMatchObject({ status: 'over_quota', retryAfterMs: HOUR, findings: [finding] });
  });
});
