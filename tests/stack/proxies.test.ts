// What deploy/Caddyfile and deploy/nginx.conf pass on, as seen by a server that notes it.
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback } from '../support/loopback';
import { has } from '../support/programs';
import { PROXIES, startProxy } from '../support/proxies';

const ID = 'Xk29fQpLm4Rt7Zb1';
const MIB = Buffer.alloc(1 << 20, 'x');

describe.each(PROXIES)('%s', (program) => {
  if (!has(program)) return test.skip('is not installed');
  let app, proxy, host, answer;

  beforeAll(async () => {
    app = await listenOnLoopback();
    app.handle((request, response) => answer(request, response));
    proxy = await startProxy(program, { appPort: new URL(app.url).port, secure: true });
    host = `paste.test:${proxy.port}`;
  });
  afterAll(() => Promise.all([proxy?.stop(), app.stop()]));

  function open(method, path, headers = {}) {
    const to = { host: '127.0.0.1', port: proxy.port, localAddress: '127.0.0.7', agent: false };
    const sent = { Host: host, Connection: 'keep-alive', ...headers };
    const request = https.request({ ...to, ...proxy.trust(), method, path, headers: sent });
    onTestFinished(() => void request.on('error', () => {}).destroy());
    return request;
  }
  const replyTo = async (request) => (await once(request, 'response'))[0];
  const send = (...given) => replyTo(open(...given).end());
  const nextRequest = () => new Promise((resolve) => (answer = (...both) => resolve(both)));

  async function seenOf(...given) {
    answer = ({ url, headers }, response) => response.end(JSON.stringify({ url, headers }));
    return JSON.parse(await text(await send(...given)));
  }

  test('it passes on Host and the true address, whatever the visitor claims', async () => {
    const { headers } = await seenOf('GET', '/', {
      'X-Forwarded-For': '203.0.113.9',
      'X-Forwarded-Host': 'forged.test',
      'X-Forwarded-Proto': 'http',
      'X-Request-Id': 'chosen-by-the-visitor',
    });
    expect(headers).toMatchObject({
      host,
      'x-forwarded-for': '127.0.0.7',
      'x-forwarded-host': host,
      'x-forwarded-proto': 'https',
    });
    expect(headers['x-request-id']).not.toBe('chosen-by-the-visitor');
    expect(headers['accept-encoding']).toBeUndefined();
  });

  test('over HTTP/2 too, Host keeps its port', async () => {
    answer = ({ headers }, response) => response.end(headers.host);
    const session = http2.connect(`https://127.0.0.1:${proxy.port}`, proxy.trust());
    onTestFinished(() => session.destroy());
    const authority = `raw.test:${proxy.port}`;
    expect(await text(session.request({ ':authority': authority }))).toBe(authority);
  });

  test('it sends plain HTTP to HTTPS, and tells browsers to stay there', async () => {
    const to = { host: '127.0.0.1', port: proxy.httpPort, headers: { Host: 'paste.test' } };
    const { statusCode, headers } = await replyTo(http.get({ ...to, path: '/a?b', agent: false }));
    expect([statusCode, headers.location]).toEqual([308, 'https://paste.test/a?b']);
    answer = (_, response) => response.writeHead(404).end();
    expect((await send('GET', '/')).headers['strict-transport-security']).toBe('max-age=31536000');
  });

  test('changed as its comment says, it serves plain HTTP', async () => {
    const plain = await startProxy(program, { appPort: new URL(app.url).port, secure: false });
    onTestFinished(plain.stop);
    answer = ({ headers }, response) => response.end(headers.host);
    const headers = { Host: `paste.test:${plain.port}` };
    const reply = await replyTo(
      http.get({ host: '127.0.0.1', port: plain.port, headers, agent: false }),
    );
    expect(reply.headers['strict-transport-security']).toBeUndefined();
    expect(await text(reply)).toBe(headers.Host);
  });

  test.each([
    `/raw/${ID}/src%2Fa%20b.txt`,
    `/raw/${ID}/%E6%97%A5%e6%9c%ac/100%25%3F%23+;[1]@.txt`,
    `/raw/${ID}/a//b/./c/../%2e%2e/d/`,
    `/?title=a+b%26c;d&empty=&long=${'x'.repeat(10_000)}`,
  ])('a URL arrives as it was sent: %#', async (url) => {
    expect((await seenOf('GET', url)).url).toBe(url);
  });

  test('a reply is left as it is, even with long headers', async () => {
    const sent = { 'content-type': 'text/html', etag: '"strong"', link: 'x'.repeat(12_000) };
    answer = (_, response) => response.writeHead(200, sent).end(MIB);
    const reply = await send('GET', '/', { 'Accept-Encoding': 'gzip' });
    expect(reply.headers).toMatchObject(sent);
    expect((await text(reply)).length).toBe(MIB.length);
  });

  test.each([
    ['a length', { 'Content-Length': 101 * MIB.length }, 101],
    ['none', {}, 3],
  ])('an upload with %s is passed on before it ends', async (_, headers, mebibytes) => {
    const arriving = nextRequest();
    const upload = open('PUT', `/api/v1/uploads/${ID}`, headers);
    upload.write(MIB);
    const [request, response] = await arriving;
    let bytes = 0;
    request.on('data', (chunk) => (bytes += chunk.length));
    request.on('end', () => response.end(`${bytes}`));
    await expect.poll(() => bytes).toBeGreaterThan(0);

    for (let sent = 1; sent < mebibytes; sent++) upload.write(MIB);
    expect(await text(await replyTo(upload.end()))).toBe(`${mebibytes * MIB.length}`);
  });

  test('an upload that breaks off is not passed on as whole', async () => {
    const arriving = nextRequest();
    const upload = open('POST', '/').on('error', () => {});
    upload.write('the first half');
    const [request] = await arriving;
    upload.destroy();
    await expect(text(request)).rejects.toThrow('aborted');
  });

  test('a live paste is passed on as it comes, and ends when either side leaves', async () => {
    async function follow() {
      const arriving = nextRequest();
      const request = open('GET', `/api/v1/streams/${ID}`).end();
      const [, live] = await arriving;
      live.writeHead(200, { 'Content-Type': 'text/plain' }).flushHeaders();
      const reply = await replyTo(request);
      for (const line of ['one\n', 'two\n']) {
        live.write(line);
        expect(String(await once(reply, 'data'))).toBe(line);
      }
      return { live, reply };
    }
    const left = await follow();
    left.reply.destroy();
    await once(left.live, 'close');

    const cut = await follow();
    cut.live.destroy();
    const ending = await text(cut.reply).catch((error) => error.message);
    // Caddy 2.6 ends it as if it were whole, so the viewer and the command ask the metadata.
    expect(program === 'caddy' ? ['', 'aborted'] : ['aborted']).toContain(ending);
  });

  test.each([{}, { 'Idempotency-Key': '"key"' }])(
    'a POST whose connection breaks is not sent again: %j',
    async (headers) => {
      // Proxies repeat a request only on a connection that they have used before.
      await seenOf('POST', '/', headers);
      let arrivals = 0;
      answer = (_, response) => (arrivals++, response.destroy());
      const reply = await send('POST', `/api/v1/pastes/${ID}/reveal`, headers);
      expect([reply.statusCode, arrivals]).toEqual([502, 1]);
    },
  );

  test('no log holds an id, a file name or a query, even when requests fail', async () => {
    const urls = [`/${ID}`, '/Ab3dEf9h.py', `/raw/${ID}/secret.txt`, '/secret', '/?title=secret'];
    const headers = { Referer: `https://${host}/${ID}`, 'X-Delete-Token': 'secret' };
    const answers = [
      (_, response) => response.writeHead(201, { Location: `/${ID}` }).end(),
      (_, response) => response.writeHead(200).write('part', () => response.destroy()),
      (_, response) => response.destroy(),
    ];
    for (answer of answers) {
      for (const url of urls) await send('PUT', url, headers).then(text, String).catch(String);
    }
    await text(await send('GET', `/${ID}/%zz`));
    await text(await send('GET', `/${ID}`, { Host: 'unknown.test' }));
    const plain = { host: '127.0.0.1', port: proxy.httpPort, headers: { Host: 'paste.test' } };
    await replyTo(http.get({ ...plain, path: `/${ID}`, agent: false }));

    await seenOf('PATCH', '/api/v1/account');
    await expect.poll(proxy.logs).toMatch(/127\.0\.0\.7.*PATCH.*\/api\/.*200/);
    expect(proxy.logs()).toMatch(/PUT.*\/raw\/.*502/);
    expect(proxy.logs()).not.toMatch(new RegExp(`${ID}|Ab3dEf9h|secret`));
  });
});
