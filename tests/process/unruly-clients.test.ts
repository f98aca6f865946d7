// On Linux, all of 127.0.0.0/8 is loopback, so each client can have an address of its own.
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer } from '../support/accounts';
import { clientOf, expectProblem, expectSentence, times, withPassword } from '../support/client';
import { canWatchMemory, memoryRise } from '../support/memory';
import { logLines, scrape } from '../support/metrics';
import { startServer } from '../support/server';
import {
  connect,
  makeTargets,
  misbehave,
  plans,
  requestOf,
  requestsFor,
} from '../support/unruly-clients.mjs';

const MIB = 2 ** 20;
const PATIENTLY = { timeout: 30_000, interval: 200 };

function siteWith(env) {
  const [server, made, sockets] = [{}, {}, []];
  const client = clientOf(server);
  const accounts = accountsOf({ server, client });

  async function budgets(metric = 'used') {
    const series = new RegExp(`^pastewell_budget_${metric}\\{budget="(\\w+)"`);
    const samples = Object.entries(await scrape(client)).filter(([, value]) => value > 0);
    return Object.fromEntries(
      samples.flatMap(([name, value]) =>
        series.test(name) ? [[series.exec(name)[1], value]] : [],
      ),
    );
  }

  beforeAll(async () => {
    Object.assign(server, await startServer({ env }));
    made.account = await accounts.newAccount();
    const headers = { ...made.account.headers, Connection: 'close' };
    Object.assign(made, await makeTargets(server.siteUrl, headers));
  });
  afterEach(async () => {
    for (const socket of sockets.splice(0)) socket.destroy();
    // The one connection is the scrape's own.
    await expect.poll(budgets, PATIENTLY).toEqual({ connections: 1 });
    expect(logLines(server).filter(({ level }) => level === 'error')).toEqual([]);
  });
  afterAll(() => server.stop());

  /** Sends these on one connection, and reads nothing. */
  function send(from, ...requests) {
    const socket = connect(server.port, from);
    sockets.push(socket);
    socket.write(Buffer.concat(requests.flat()));
    return socket;
  }
  const get = (url, count = 1) => Array(count).fill(requestOf('GET', new URL(url, server.siteUrl)));
  const stalledUpload = (sentBytes) =>
    requestOf(
      'POST',
      `${server.siteUrl}/api/v1/pastes`,
      { ...made.account.headers, 'Content-Length': sentBytes + 1 },
      Buffer.alloc(sentBytes, 'x'),
    );
  return { server, client, accounts, made, budgets, send, get, stalledUpload };
}

describe.runIf(canWatchMemory)('with no limits by address', () => {
  const site = siteWith({ UPLOAD_MEMORY: '20MiB', DOWNLOAD_MEMORY: '64MiB', UPLOAD_TIMEOUT: '5m' });
  const { server, client, accounts, made, budgets, send, get, stalledUpload } = site;

  test('clients that pipeline, stall and hang up on every kind of route leave nothing held', async () => {
    const bodiesOpen = () =>
      fs.readdirSync(`/proc/${server.pid}/fd`).filter((descriptor) => {
        const link = `/proc/${server.pid}/fd/${descriptor}`;
        return fs.existsSync(link) && fs.readlinkSync(link).includes('/bodies/');
      });
    const requests = requestsFor(server.siteUrl, made.account.headers, made);
    await pLimit(40).map(plans(1, 500, 1500), (plan) =>
      misbehave({ port: server.port, requests }, plan),
    );

    await expect.poll(bodiesOpen, PATIENTLY).toEqual([]);
    await expect.poll(budgets, PATIENTLY).toEqual({ connections: 1 });
    expect((await client.get('/signin')).status).toBe(200);
    expect((await client.raw(made.large)).bytes.length).toBe(10 * MIB);
  });

  test('pipelined requests are answered in order', async () => {
    const last = requestOf('GET', `${server.siteUrl}/healthz`, { Connection: 'close' });
    const round = [get(made.small.rawUrl), get('/_next/static/x'), get('/signin')].flat();
    const replies = await text(send(undefined, round, round, last));
    const statuses = [...replies.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => status);
    expect(statuses).toEqual(['200', '404', '200', '200', '404', '200', '200']);
  });

  test('requests behind a reply that is not read take nothing but their place in the queue', async () => {
    send(undefined, get(made.file.rawUrl), get(made.dense.rawUrl, 20), get('/signin', 520));
    await expect
      .poll(budgets, PATIENTLY)
      .toEqual({ connections: 2, pipelined: 540, downloadBytes: MIB / 2 });
    expect((await client.get('/signin')).status).toBe(200);
  });

  test.each(['/./raw/', '/x/%2e%2e/raw/', 'http://a/raw/'])(
    'a read of %sID is charged like any other',
    async (path) => {
      const host = new URL(server.contentUrl).host;
      send(undefined, Buffer.from(`GET ${path}${made.file.id} HTTP/1.1\r\nHost: ${host}\r\n\r\n`));
      await expect.poll(budgets, PATIENTLY).toEqual({ connections: 2, downloadBytes: MIB / 2 });
    },
  );

  test('stalled readers of a paste that inflates a thousandfold hold no more than the budget', async () => {
    const refused = async () =>
      (await scrape(client))[
        'pastewell_budget_refusals_total{budget="downloadBytes",reason="full"}'
      ];
    const before = await refused();
    const rise = await memoryRise(server.pid, async () => {
      for (let at = 0; at < 600; at++) send(undefined, get(made.large.rawUrl, 3));
      // There is room for the body, and for 108 streams of it.
      await expect.poll(refused, PATIENTLY).toBeGreaterThanOrEqual(before + 3 * (600 - 108));
    });
    expect(rise).toBeLessThan(150);
    const headers = { ...made.account.headers, 'Accept-Encoding': 'gzip' };
    for (const url of [made.small.rawUrl, `/documents/${made.small.id}`, '/api/v1/pastes'])
      expect((await client.get(url, headers)).status).toBe(200);
  });

  test('uploads that fill their budget do not hold up a sign-in', async () => {
    // Smaller and smaller, until there is no room for any.
    for (const sentBytes of [9 * MIB, 9 * MIB, MIB, ...Array(40).fill(10)]) {
      const before = [
        (await budgets()).uploadBytes ?? 0,
        (await budgets('refusals_total')).uploadBytes,
      ];
      send(undefined, stalledUpload(sentBytes));
      const hasArrived = async () =>
        (await budgets()).uploadBytes > before[0] + sentBytes ||
        (await budgets('refusals_total')).uploadBytes !== before[1];
      await expect.poll(hasArrived, PATIENTLY).toBe(true);
    }
    expectProblem(await client.post('text'), 503, 'unavailable');
    expect(await accounts.signIn(made.account)).not.toBeNull();
  });
});

describe.runIf(canWatchMemory)('with limits by address', () => {
  // Little memory, so that a busy machine fills an address's share before its first readers time out.
  const site = siteWith({ RATE_LIMITS: 'on', DOWNLOAD_TIMEOUT: '5s', DOWNLOAD_MEMORY: '64MiB' });
  const { server, client, made, budgets, send, get, stalledUpload } = site;
  const from = (address) => clientOf(server, { from: address });
  const untilRefused = (budget) =>
    expect.poll(() => budgets('refusals_total'), PATIENTLY).toHaveProperty(budget);

  test('a reader that stops reading is dropped', async () => {
    send('127.0.0.2', get(made.file.rawUrl));
    await expect.poll(budgets, PATIENTLY).toHaveProperty('downloadBytes');
    await expect.poll(budgets, PATIENTLY).toEqual({ connections: 1 });
  });

  test('stalled readers from one address leave most of the memory to others', async () => {
    for (let at = 0; at < 200; at++) send('127.0.0.3', get(made.file.rawUrl));
    await untilRefused('downloadBytes');
    const [used, capacity] = [await budgets(), await budgets('capacity')];
    expect(used.downloadBytes).toBeLessThanOrEqual(capacity.downloadBytes / 4);
    expect((await client.raw(made.large)).bytes.length).toBe(10 * MIB);
  });

  test('so do slow uploads', async () => {
    for (let at = 0; at < 15; at++) send('127.0.0.4', stalledUpload(9 * MIB));
    await untilRefused('uploadBytes');
    await answer(client.post('x'.repeat(10 * MIB), {}, made.account.headers), 201);
  });

  test('an address with too many connections is told so, and others are let in', async () => {
    await times(1024, () => once(send('127.0.0.5'), 'connect'));
    await expect.poll(budgets, PATIENTLY).toEqual({ connections: 1025 });
    expect(await text(send('127.0.0.5'))).toMatch(/^HTTP\/1.1 429 [^]*too many connections/);
    expect((await from('127.0.0.6').get('/')).status).toBe(200);
  });

  test('a connection that pipelines too many requests is closed', async () => {
    send('127.0.0.7', get(made.file.rawUrl), get('/healthz', 600));
    await untilRefused('pipelined');
  });

  const CHUNKED = 'HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n';
  test.each([
    ['pipelining', '127.0.1.1', '', 'GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n'],
    ['an odd Expect', '127.0.1.2', '', 'GET / HTTP/1.1\r\nHost: a\r\nExpect: x\r\n\r\n'],
    ['no Host', '127.0.1.3', '', 'GET / HTTP/1.1\r\n\r\n'],
    ['chunks of a refused body', '127.0.1.4', `POST /signin ${CHUNKED}`, '1\r\nx\r\n'.repeat(500)],
  ])(
    'an address that floods with %s loses its other connections too',
    async (_, address, head, piece) => {
      const idle = send(address, get('/healthz')).resume();
      await once(idle, 'data');
      const floodOnce = () => {
        send(address, Buffer.from(head + piece.repeat(1000))).resume();
        return idle.destroyed;
      };
      await expect.poll(floodOnce, PATIENTLY).toBe(true);
      expect((await from('127.0.0.11').get('/healthz')).status).toBe(200);
    },
  );

  test("a flood's new connections wait unread for their refusal", async () => {
    const address = '127.0.1.5';
    const create = requestOf('POST', `${server.siteUrl}/api/v1/pastes`, {}, 'from a flood');
    await times(1024, () => once(send(address), 'connect'));
    await expect.poll(budgets, PATIENTLY).toEqual({ connections: 1025 });
    const waves = [];
    // A busy machine needs more waves to get ahead of the address's pace.
    const floodOnce = () => {
      waves.push(times(300, () => once(send(address, create).resume(), 'data')));
      return budgets();
    };
    await expect.poll(floodOnce, PATIENTLY).toHaveProperty('refusedConnections');
    expect((await from('127.0.0.14').get('/')).status).toBe(200);
    const statuses = (await Promise.all(waves)).flat().map((reply) => String(reply).slice(9, 12));
    expect(new Set(statuses)).toEqual(new Set(['429']));
  });

  test('a log that is sent one line to a chunk is saved', async () => {
    const line = 'a line of a log\n';
    const head = `POST /api/v1/pastes ${CHUNKED.replace('\r\n', '\r\nConnection: close\r\n')}`;
    const body = `10\r\n${line}\r\n`.repeat(30_000);
    const reply = await text(send('127.0.0.12', Buffer.from(`${head}${body}0\r\n\r\n`)));
    const [, id] = /"id":"(\w+)"/.exec(reply);
    expect((await client.raw({ id })).text).toBe(line.repeat(30_000));
  });

  test('right passwords from one address do not fill the queue', async () => {
    const sender = from('127.0.0.13');
    const right = withPassword('sesame');
    const pastes = await times(10, () => sender.create('text', {}, right));
    const replies = await times(90, (at) => sender.reveal(pastes[at % 10], right));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 429]));
    expect(replies.find(({ status }) => status === 429).json.detail).toMatch(/too many passwords/);
  });

  test('an address has only so many pages rendered at once', async () => {
    const replies = await times(100, () => from('127.0.0.8').get('/docs'));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 429]));
    const refusal = replies.find(({ status }) => status === 429);
    expectSentence(refusal, 429, /too many pages/);
    expect(refusal.headers['retry-after']).toBe('5');
  });

  test('an address over its limit is refused on every path that would reach Next', async () => {
    const flood = from('127.0.0.9');
    while ((await flood.raw(made.small)).status === 200);
    for (const [method, path] of [
      ...['/', '/signin', '/_next/x', '/_next/static/x', '/api//x', '/%ff'].map((to) => [
        'GET',
        to,
      ]),
      ['GET', `${server.contentUrl}/signin`],
      ['POST', '/signin'],
      ['DELETE', '/healthz/x'],
    ])
      expectSentence(await flood.send(method, path), 429, /too quickly/);
  });
});
