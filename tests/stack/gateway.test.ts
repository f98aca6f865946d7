import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startGateway, startVarnish } from '../../scripts/stack/edge.mjs';
import { clientOf, readReply, times } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { localServer } from '../support/local-server';
import { freePort } from '../support/server';
import { hasStack } from '../support/stack';
import { connect } from '../support/unruly-clients.mjs';

test.runIf(hasStack)(
  'the gateway serves HTTPS, and goes around a Varnish or an instance that is down',
  async () => {
    const folder = scratchFolder();
    const pem = path.join(folder, 'site.pem');
    const key = [
      '-newkey',
      'ec',
      '-pkeyopt',
      'ec_paramgen_curve:P-256',
      '-nodes',
      '-keyout',
      `${pem}.key`,
    ];
    execFileSync('openssl', ['req', '-x509', ...key, '-subj', '/CN=paste.test', '-out', pem], {
      stdio: 'pipe',
    });

    const [app, certbot] = [
      await localServer(() => ({ body: 'app' })),
      await localServer(() => ({ body: 'proof' })),
    ];
    const [port, tlsPort] = [await freePort(), await freePort()];
    const gateway = await startGateway({
      port,
      varnishPort: await freePort(),
      appPorts: [await freePort(), new URL(app.url).port],
      env: {
        TLS_CERTS: folder,
        HTTPS_ADDRESS: `127.0.0.1:${tlsPort}`,
        CERTBOT: new URL(certbot.url).host,
      },
    });
    onTestFinished(() => (app.stop(), certbot.stop(), remove(folder), gateway.stop()));

    const options = {
      host: '127.0.0.1',
      port: tlsPort,
      servername: 'paste.test',
      ca: fs.readFileSync(pem),
    };
    const secure = () =>
      new Promise((resolve, reject) => https.get(options, resolve).on('error', reject)).then(
        readReply,
      );
    await expect.poll(async () => (await secure()).text).toBe('app');
    expect((await secure()).headers['strict-transport-security']).toContain('max-age');
    expect(app.requests.findLast(({ url }) => url === '/').headers['x-forwarded-for']).toBe(
      '127.0.0.1',
    );

    const plain = (address) => fetch(`http://127.0.0.1:${port}${address}`, { redirect: 'manual' });
    expect((await plain('/recent')).headers.get('location')).toMatch(/^https:.*\/recent$/);
    expect(await (await plain('/.well-known/acme-challenge/token')).text()).toBe('proof');
  },
);

test.runIf(hasStack)(
  "a member's cookie or token reaches the app, and what they are sent reaches nobody else",
  async () => {
    const app = await localServer(({ url, headers: { cookie, authorization }, body }) => {
      if (url === '/healthz' || url.startsWith('/logo/'))
        return { headers: { 'Cache-Control': 'public, max-age=60' }, body: 'for anyone' };
      const sent = cookie ?? authorization ?? body.toString();
      return { status: sent ? 200 : 401, headers: { 'Cache-Control': 'no-store' }, body: sent };
    });
    const [folder, port] = [scratchFolder(), await freePort()];
    const appPorts = Array(2).fill(new URL(app.url).port);
    const varnish = await startVarnish(folder, appPorts);
    const gateway = await startGateway({ port, varnishPort: varnish.port, appPorts });
    onTestFinished(async () => {
      await Promise.all([gateway.stop(), varnish.stop()]);
      app.stop();
      remove(folder);
    });
    const ask = (address, init) => fetch(`http://127.0.0.1:${port}${address}`, init);
    const logo = () => ask('/logo/1', { headers: { Cookie: 'session=a' } });
    await expect.poll(async () => (await logo()).headers.get('cache-status')).toBe('Varnish; hit');

    const id = 'Ab3dEf6hIj9lMn2p';
    for (const [agent, header] of [
      ['Mozilla/5.0', 'Cookie'],
      ['curl/8.5.0', 'Authorization'],
    ]) {
      for (const member of ['', 'first', '', 'second']) {
        const headers = { 'User-Agent': agent, ...(member && { [header]: member }) };
        const reply = await ask(`/${id}`, { headers });
        expect([reply.status, await reply.text()]).toEqual([member ? 200 : 401, member]);
        expect(reply.headers.get('cache-status')).toBe('Varnish; fwd=bypass');
      }
    }
    for (const method of ['POST', 'PUT'])
      expect(await (await ask(`/r/${id}`, { method, body: 'a log' })).text()).toBe('a log');
  },
);

test.runIf(hasStack)('the gateway gives one address only a share of its connections', async () => {
  const app = await localServer(() => ({ body: 'app' }));
  const [port, appPort] = [await freePort(), new URL(app.url).port];
  const varnishPort = await freePort();
  const gateway = await startGateway({ port, varnishPort, appPorts: [appPort, appPort] });
  const held = [];
  onTestFinished(() => (held.forEach((socket) => socket.destroy()), app.stop(), gateway.stop()));
  // HAProxy's threads count connections in any order, so any of these may be the ones too many.
  await times(1100, (at) => (held[at] = connect(port, '127.0.0.2').resume()));

  // One that it let in and then timed out has been sent a 408.
  const refused = () => held.filter(({ destroyed, bytesRead }) => destroyed && !bytesRead).length;
  await expect.poll(refused).toBeGreaterThanOrEqual(1100 - 1024);
  const other = clientOf({ port, siteUrl: 'http://localhost' }, { from: '127.0.0.3' });
  expect((await other.send('POST', '/')).text).toBe('app');
  expect(refused()).toBeLessThan(100);
});
