// The address is stamped on a request by the process, in a different way under each mount.
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clientOf, CURL } from '../support/client';
import { freePort, startServer } from '../support/server';

describe.each(['server', 'next'])('under the %s mount', (mount) => {
  const server = {};
  const client = clientOf(server);
  let netcatPort;
  const via = (address) => ({ 'X-Forwarded-For': `${address}, 10.0.0.2` });

  beforeAll(async () => {
    netcatPort = await freePort();
    const env = {
      RATE_LIMITS: 'on',
      RATE_LIMIT_READS: '3/h',
      RATE_LIMIT_CREATES: '1/h',
      TRUSTED_PROXIES: '127.0.0.1,10.0.0.0/8',
      ...(mount === 'server' && { NETCAT_PORT: `${netcatPort}` }),
    };
    Object.assign(server, await startServer({ mount, env }));
  });
  afterAll(() => server.stop());

  test('every way of reading counts once against the real client, whatever it claims', async () => {
    const paste = await client.create('text', {}, via('192.0.2.1'));
    const ways = [
      (headers) => client.raw(paste, headers),
      (headers) => client.page(paste, headers),
      (headers) => client.page(paste, { ...headers, ...CURL }),
      (headers) => client.page({ id: 'missing1' }, headers),
      (headers) => client.metadata(paste, headers),
      (headers) => client.get('/signin', headers),
      (headers) => client.get(`/documents/${paste.id}`, headers),
    ];
    for (const [way, read] of ways.entries()) {
      const waits = [];
      for (const at of [1, 2, 3, 4]) {
        const forged = `203.0.113.${at}`;
        const headers = {
          ...via(`${forged}, 2001:db8:0:${way}::${at}`),
          'X-Pastewell-Client': at % 2 ? forged : '',
        };
        const { status, headers: got } = await read(headers);
        waits.push(status === 429 && got['retry-after'] > 0);
      }
      expect(waits, `${read}`).toEqual([false, false, false, true]);
    }
  });

  test('the plain form and the API share one allowance', async () => {
    const form = { Origin: server.siteUrl, 'Content-Type': 'application/x-www-form-urlencoded' };
    const submit = async (address) =>
      (await client.send('POST', '/new', { ...form, ...via(address) }, 'text=a')).status;
    await client.create('text', {}, via('192.0.2.2'));
    expect([await submit('192.0.2.2'), await submit('192.0.2.3')]).toEqual([429, 303]);
  });

  test.runIf(mount === 'server')('so do curl and netcat', async () => {
    expect((await client.send('POST', '/', CURL, 'text')).status).toBe(200);
    expect(await text(net.connect(netcatPort, '127.0.0.1').end('text'))).toMatch(
      /^Error: Your IP address is making pastes too quickly.*\nRetry-After: \d+/,
    );
  });
});
