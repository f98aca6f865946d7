// Cloudflare's limits on a request's size and time, as a user of the API or the command meets them.
import { expect, onTestFinished, test, vi } from 'vitest';
import { configWarnings } from '@/lib/infra/config/warnings';
import { MIB } from '@/lib/shared/units/size';
import { userInProcess } from '../clients/in-process';
import { callsOn } from '../support/calls';
import { localServer } from '../support/local-server';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const calls = callsOn(app);

const CDN = { CDN: 'cloudflare', CLOUDFLARE_ZONE_IDS: 'zone', CLOUDFLARE_API_TOKEN: 'token' };
const LOOP = { 'CDN-Loop': 'cloudflare; loops=1' };
const PAGE = { headers: { 'Content-Type': 'text/html' }, body: '<html>' };

test.each([
  ['CDN says Cloudflare', CDN, {}, 413, true],
  ['only the request says so', {}, LOOP, 413, false],
  [
    'the bucket is not open to clients',
    { ...CDN, S3_BUCKET: 'b', S3_DIRECT_UPLOADS: 'false' },
    LOOP,
    413,
    true,
  ],
  ['it goes straight to the bucket', { ...CDN, S3_BUCKET: 'b' }, LOOP, 201, false],
  ['larger files were asked for', { ...CDN, MAX_FILE_BYTES: '150MB' }, LOOP, 201, false],
  ['the plan allows more', { ...CDN, CLOUDFLARE_MAX_UPLOAD: '200MB' }, LOOP, 201, false],
  ['another CDN is in front', {}, { 'CDN-Loop': 'Fastly' }, 201, false],
])('reserving a file of 100 MiB where %s', async (_name, env, via, status, isWarnedOf) => {
  calls.configure(env);
  const warn = vi.spyOn(app.services.log, 'warn');
  const headers = { ...(await calls.newAccount()).headers, ...via };
  const reserve = (size) => calls.api('POST', 'uploads', { size }, { headers });

  const { json } = await reserve(100 * MIB);
  expect(json).toMatchObject(
    status === 201
      ? { uploadUrl: expect.any(String) }
      : { status, code: 'too_large', limit: 100e6 },
  );
  expect((await reserve(100e6)).status).toBe(201);
  expect(warn.mock.calls.join().includes('CLOUDFLARE_MAX_UPLOAD')).toBe(status === 413);
  expect(configWarnings(app.services.config).join().includes('MAX_FILE_BYTES')).toBe(isWarnedOf);
});

/** The command, behind a Cloudflare whose limit is 1000 bytes. `instead` may replace the site's reply. */
async function commandBehind(env, instead = () => null) {
  const edge = await localServer(async ({ method, url, headers, body }) => {
    if (body.length > 1000) return { status: 413, ...PAGE };
    const sent = { headers: { ...headers, ...LOOP }, body: body.length > 0 ? body : undefined };
    const reply = await calls.send(method, url, sent);
    return instead(url) ?? { ...reply, body: reply.bytes };
  });
  onTestFinished(edge.stop);
  calls.configure({ APP_URL: edge.url, CLOUDFLARE_MAX_UPLOAD: '1000', ...env });
  const token = (await calls.newAccount()).headers.Authorization.split(' ')[1];
  return { edge, ...userInProcess({ folder: app.dataDir, siteUrl: edge.url }, { token }) };
}

test('the command is told the limit before it uploads, and says who refused a paste', async () => {
  const { edge, pastewell, write } = await commandBehind({});
  write({ 'a.log': 'x'.repeat(1001) });
  expect((await pastewell(['a.log'])).err).toContain("1000 bytes that this site's CDN sets");
  expect(edge.requests.map(({ method }) => method)).not.toContain('PUT');
  expect((await pastewell(['--burn', 'a.log'])).err).toMatch(/A proxy in front of \S+ refuses/);
});

test('the command asks again when completing an upload outlasts the CDN, and makes one paste', async () => {
  const cuts = [{ status: 524, ...PAGE }];
  const small = { MAX_PASTE_BYTES: '100', MAX_ANONYMOUS_BYTES: '100' };
  const { pastewell, write } = await commandBehind(small, (url) =>
    url.endsWith('/complete') ? cuts.pop() : null,
  );
  write({ 'a.log': 'x'.repeat(500) });
  const { code, out, err } = await pastewell(['a.log']);
  expect([code, err]).toEqual([0, expect.stringContaining('answered 524. Trying again')]);
  expect(await app.read({ id: out.trim().split('/').pop() })).toBe('x'.repeat(500));
  expect(await app.prisma.paste.count()).toBe(1);
});
