import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { has } from '../support/programs';
import { freePort } from '../support/server';
import { isExempt } from '@/cli/client/proxy';
import { expectFailure, newUser } from './command';
import { tlsFront } from './pastebin';
import { ACCOUNT_LIMIT, idIn, run } from './site';

const LOGIN = `Basic ${btoa('ada:p@ss')}`;

/** It reaches only loopback, and notes what it is asked for. */
async function startProxy() {
  const asked = [];
  const admits = ({ method, url, headers }) =>
    asked.push(`${method} ${url}`) && headers['proxy-authorization'] === LOGIN;
  const proxy = http.createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const { port, pathname, search } = new URL(request.url);
    const { method, headers } = request;
    const onward = http.request({
      host: '127.0.0.1',
      port,
      path: pathname + search,
      method,
      headers,
    });
    onward.on('error', () => response.destroy());
    onward.on('response', (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward);
  });
  proxy.on('connect', (request, socket) => {
    socket.on('error', () => {});
    // The page that it promises never comes.
    if (!admits(request)) return socket.end('HTTP/1.1 407 Who\r\nContent-Length: 999\r\n\r\n');
    const onward = net.connect(request.url.split(':')[1], '127.0.0.1').on('error', () => {});
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const host = `127.0.0.1:${proxy.address().port}`;
  return { asked, host, url: `http://ada:p%40ss@${host}` };
}

export function commandProxy({ server, client, bytesAt, newAccount }) {
  describe('pastewell behind a proxy', () => {
    test('uploads and follows through it, unless no_proxy names the site', async () => {
      const { asked, url } = await startProxy();
      const { token } = await newAccount();
      const user = newUser(server, { HTTP_PROXY: url, PASTEWELL_TOKEN: token });
      const large = 'a line\n'.repeat(ACCOUNT_LIMIT / 4);
      expect(String(await bytesAt(await user.succeeds([], large))) === large).toBe(true);
      expect(asked).toContainEqual(expect.stringMatching(/^PUT http:.*\/bytes\?grant=/));

      const writer = user.start(['--follow']);
      const link = await writer.link();
      const reader = user.start(['get', '--follow', link]);
      writer.child.stdin.write('first\n');
      await expect.poll(reader.out).toBe('first\n');
      writer.child.stdin.end();
      expect([await writer.exited, await reader.exited]).toEqual([0, 0]);
      const stream = `${server.siteUrl}/api/v1/streams/${idIn(link).id}?offset=0`;
      expect(asked).toEqual(expect.arrayContaining([`POST ${stream}`, `GET ${stream}`]));

      asked.length = 0;
      expect(await user.succeeds(['get', link], '', { no_proxy: 'a.test, localhost' })).toBe(
        'first',
      );
      expect(asked).toEqual([]);
    });

    test.skipIf(!has('openssl'))('tunnels HTTPS, from the site’s one file too', async () => {
      const [proxy, front] = [await startProxy(), await tlsFront(server)];
      const { home, write } = newUser(server);
      write('pastewell', (await client.get('/pastewell.js')).bytes);
      const paste = (env) =>
        run(process.execPath, ['pastewell', '--server', `https://${front.host}`, '--retries=0'], {
          input: 'text',
          cwd: home,
          env: { HOME: home, ...front.env, ...env },
        });

      const { out, err } = await paste({ https_proxy: proxy.url, HTTPS_PROXY: 'socks5://unused' });
      expect([err, String(await bytesAt(out))]).toEqual(['', 'text']);
      expect(proxy.asked).toEqual([`CONNECT ${front.host}`]);

      const closed = `127.0.0.1:${await freePort()}`;
      for (const [address, code, message] of [
        [proxy.host, 4, /needs a username and password.*https_proxy/],
        [`ada:secret@${closed}`, 5, `through the proxy at ${closed} failed .ECONNREFUSED`],
        [`socks5://${closed}`, 2, /https_proxy must be an HTTP or HTTPS proxy/],
      ])
        expectFailure(await paste({ HTTPS_PROXY: address }), code, new RegExp(message));
    });

    test.each([
      ['https://paste.corp.test', 'other.test,CORP.test', true],
      ['https://corp.test', '.corp.test', true],
      ['https://paste.corp.test', '*.corp.test:443', true],
      ['https://paste.corp.test', 'corp.test:80 orp.test 10.0.0.0/8', false],
      ['http://10.1.2.3:3000', '10.0.0.0/8', true],
      ['http://10.1.2.3', '2.3,10.0.0.0/99,10.0.0.0/x,::/0', false],
      ['http://[::1]:3000', '::1', true],
      ['http://[::1]:3000', '[::1]:3000', true],
      ['http://a.test', '*', true],
      ['http://a.test', '', false],
    ])('%s with no_proxy=%s goes direct: %s', (url, noProxy, expected) => {
      expect(isExempt(new URL(url), noProxy)).toBe(expected);
    });
  });
}
