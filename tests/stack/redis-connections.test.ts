// Real Redis servers, reached as hosted ones are: over TLS, by name, with a user and a password.
import { execFileSync } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { RedisCache } from '@/lib/infra/cache/redis-cache';
import { parseConfig } from '@/lib/infra/config/config';
import { createLogger } from '@/lib/infra/log/log';
import { connectRedis } from '@/lib/infra/redis/redis';
import { startRedis, startRedisCluster } from '../../scripts/stack/redis.mjs';
import { remove, scratchFolder } from '../support/data-dir';
import { has } from '../support/programs';

const [USER, PASSWORD] = ['paste@well', 'p@ss:/?#%,+ é'];
const LOGIN = `${encodeURIComponent(USER)}:${encodeURIComponent(PASSWORD)}@`;
/** One in each third of the slots. */
const KEYS = ['b', 'c', 'a'];

describe.runIf(has('redis-server') && has('openssl'))('Redis over TLS', () => {
  let folder, files, single, cluster;

  beforeAll(async () => {
    folder = scratchFolder();
    files = { key: path.join(folder, 'key.pem'), cert: path.join(folder, 'cert.pem') };
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis -addext subjectAltName=DNS:*.redis.test';
    execFileSync('openssl', [...request.split(' '), '-keyout', files.key, '-out', files.cert], {
      stdio: 'ignore',
    });
    [single, cluster] = await Promise.all([
      startRedis(path.join(folder, 'single'), [], { tls: files }),
      startRedisCluster(path.join(folder, 'cluster'), 3, { tls: files }),
    ]);
    for (const server of [single, ...cluster.nodes])
      await server.command('ACL', 'SETUSER', USER, 'on', `>${PASSWORD}`, '>50%off', '~*', '+@all');

    // What NODE_EXTRA_CA_CERTS and a DNS zone would do.
    const [{ createSecureContext }, { lookup }] = [tls, dns];
    const ca = fs.readFileSync(files.cert);
    vi.spyOn(tls, 'createSecureContext').mockImplementation((options) =>
      createSecureContext({ ...options, ca }),
    );
    vi.spyOn(dns, 'lookup').mockImplementation((_name, ...rest) => lookup('127.0.0.1', ...rest));
  });
  afterAll(async () => {
    await Promise.all([single.stop(), cluster.stop()]);
    remove(folder);
  });

  function connect(REDIS_URL, REDIS_CLUSTER = 'false') {
    const errors = [];
    const redis = connectRedis(parseConfig({ REDIS_URL, REDIS_CLUSTER }).redis);
    for (const event of ['error', 'node error']) redis.on(event, (error) => errors.push(error));
    onTestFinished(() => redis.disconnect());
    return { redis, errors };
  }

  /** Each server must have taken its key, from our user. */
  async function expectToUse(servers, { redis }, database = 0) {
    const value = `${Math.random()}`;
    for (const [at, server] of servers.entries()) {
      await expect.poll(() => redis.set(KEYS[at], value)).toBe('OK');
      expect(await server.command('-n', database, 'GET', KEYS[at])).toBe(value);
      expect(await server.command('CLIENT', 'LIST')).toContain(`user=${USER}`);
    }
  }

  /** One port for several servers, which ends TLS and picks among them by SNI alone. */
  async function frontFor(portsByName) {
    const [key, cert] = [files.key, files.cert].map((file) => fs.readFileSync(file));
    const front = tls.createServer({ key, cert }, (socket) => {
      const port = portsByName[socket.servername];
      if (!port) return socket.destroy();
      const server = net.connect(port, '127.0.0.1');
      socket.on('error', () => server.destroy()).pipe(server);
      server.on('error', () => socket.destroy()).pipe(socket);
    });
    await once(front.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void front.close());
    return front.address().port;
  }

  test.each([
    ['redis', 'port', LOGIN],
    ['rediss', 'tlsPort', LOGIN],
    ['REDISS', 'tlsPort', LOGIN],
    ['rediss', 'tlsPort', 'paste%40well:50%off@'],
  ])(
    'one server takes the login and database from %s://, its %s and %s',
    async (scheme, port, login) => {
      await expectToUse(
        [single],
        connect(`${scheme}://${login}one.redis.test:${single[port]}/3`),
        3,
      );
    },
  );

  test('one server is reached through a front that needs SNI', async () => {
    const port = await frontFor({ 'one.redis.test': single.port });
    await expectToUse([single], connect(`rediss://${LOGIN}one.redis.test:${port}`));
  });

  test('a cluster whose nodes announce IP addresses is checked against the name in the URL', async () => {
    const urls = cluster.nodes.map(({ tlsPort }) => `rediss://${LOGIN}all.redis.test:${tlsPort}/0`);
    await expectToUse(cluster.nodes, connect(urls[0], 'true'));
    await expectToUse(cluster.nodes, connect(urls.join()));
  });

  test('a cluster that is still connecting is not logged as a fault, and a lost node is', async () => {
    const { redis } = connect(
      `rediss://${LOGIN}all.redis.test:${cluster.nodes[0].tlsPort}`,
      'true',
    );
    const lines = [];
    const log = createLogger('warn', { write: (line) => lines.push(line) });
    const cache = new RedisCache(redis, 'test', log);
    expect(await cache.probe()).toBe(false);
    await expect.poll(() => cache.probe()).toBe(true);
    cache.trust(cache.faults);
    expect(lines).toEqual([]);

    await cluster.nodes[1].command('CLIENT', 'KILL', 'USER', USER);
    await expect.poll(() => lines).toEqual([expect.stringContaining('Redis is bypassed')]);
    expect(cache.isTrusted).toBe(false);
  });

  test('a certificate for another name is refused', async () => {
    const one = connect(`rediss://${LOGIN}other.test:${single.tlsPort}`);
    const many = connect(`rediss://${LOGIN}other.test:${cluster.nodes[0].tlsPort}`, 'true');
    for (const { redis, errors } of [one, many]) {
      await expect.poll(() => errors[0]).toMatchObject({ code: 'ERR_TLS_CERT_ALTNAME_INVALID' });
      expect(redis.status).not.toBe('ready');
    }
  });

  test('a wrong password is reported', async () => {
    const one = connect(`rediss://nobody:wrong@one.redis.test:${single.tlsPort}`);
    const many = connect(
      `rediss://nobody:wrong@all.redis.test:${cluster.nodes[0].tlsPort}`,
      'true',
    );
    for (const { errors } of [one, many])
      await expect.poll(() => errors[0]?.message).toMatch(/WRONGPASS/);
  });

  // Last, since it changes what the nodes announce.
  test('each node of a cluster behind one front is asked for by its own name', async () => {
    const names = cluster.nodes.map((_node, at) => `node${at}.redis.test`);
    const port = await frontFor(
      Object.fromEntries(cluster.nodes.map((node, at) => [names[at], node.port])),
    );
    for (const [at, node] of cluster.nodes.entries()) {
      const announced = [
        'cluster-announce-hostname',
        names[at],
        'cluster-announce-port',
        port,
        'cluster-announce-tls-port',
        port,
      ];
      await node.command(
        'CONFIG',
        'SET',
        'cluster-preferred-endpoint-type',
        'hostname',
        ...announced,
      );
    }
    for (const node of cluster.nodes) {
      for (const name of names)
        await expect.poll(() => node.command('CLUSTER', 'SLOTS')).toContain(`${name}\n${port}`);
    }
    await expectToUse(cluster.nodes, connect(`rediss://${LOGIN}${names[0]}:${port}`, 'true'));
  });
});
