import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { checkServerIdentity, type ConnectionOptions } from 'node:tls';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { SECOND } from '@/lib/shared/units/duration';
import type { RedisConfig } from '../config/stack-config';

export type RedisClient = Redis | Cluster;

const retryDelayMs = (attempts: number) => Math.min(SECOND, 100 * attempts);

/** Redis only ever saves time, so a command fails soon, and is never queued or sent twice. */
const IMPATIENT = {
  // Any shorter, and a busy event loop passes for a fault.
  commandTimeout: 1.5 * SECOND,
  connectTimeout: 2 * SECOND,
  // Drops a connection that has gone silent, with the commands that wait on it.
  socketTimeout: 3 * SECOND,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
} satisfies RedisOptions;

/**
 * The commands of one turn of the event loop leave in one write. The library's own auto-pipelining
 * would hold them back until earlier ones are answered, with no time limit running.
 */
class RedisWithSharedWrites extends Redis {
  override sendCommand(...args: Parameters<Redis['sendCommand']>): unknown {
    const { stream } = this;
    if (this.status === 'ready' && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }
}

/** A lone `%` is taken as it stands, where the library would throw. */
const credentialsOf = ({ username, password }: URL) => ({
  username: unescape(username) || undefined,
  password: unescape(password) || undefined,
});

const hostOf = ({ hostname }: URL) => hostname.replace(/^\[|\]$/g, '');

/**
 * Node sends no SNI unless told to. A cluster's nodes often announce only their IP addresses, while
 * their certificate is for a name in REDIS_URL, so a certificate for either will do.
 */
function tlsFor(host: string, urls: URL[]): ConnectionOptions {
  const hosts = [host, ...urls.map(hostOf)];
  const names = hosts.filter((name) => !isIP(name));
  return {
    servername: names[0],
    checkServerIdentity: (_host, certificate) =>
      names.some((name) => !checkServerIdentity(name, certificate))
        ? undefined
        : checkServerIdentity(host, certificate),
  };
}

/** The first URL gives the scheme and the credentials for all. A cluster has only database 0. */
function cluster(first: URL, urls: URL[]): Cluster {
  const nodeAt = (host: string, port: string) => ({
    host,
    port: Number(port || 6379),
    tls: first.protocol === 'rediss:' ? tlsFor(host, urls) : undefined,
  });
  const nodes = urls.map((url) => nodeAt(hostOf(url), url.port));
  return new Cluster(nodes, {
    enableOfflineQueue: false,
    clusterRetryStrategy: retryDelayMs,
    maxRedirections: 3,
    slotsRefreshInterval: 5 * SECOND,
    // Each refresh opens a connection of its own, with a TLS handshake and a login.
    slotsRefreshTimeout: IMPATIENT.socketTimeout,
    // The library would connect to a name's address, and check the certificate against that.
    dnsLookup: (name, done) => done(null, name),
    // Every node that the cluster announces passes through here, and so gets TLS options of its own.
    natMap(address) {
      const colon = address.lastIndexOf(':');
      return nodeAt(address.slice(0, colon), address.slice(colon + 1));
    },
    redisOptions: { ...IMPATIENT, ...credentialsOf(first) },
  });
}

/**
 * The library asks for the slots on a duplicate of a node's connection, and drops that one's errors.
 * A refused certificate or a closed port would be reported only as "Connection is closed."
 */
function reportingCauses(client: Cluster): Cluster {
  return client.on('+node', (node: Redis) => {
    const duplicate = node.duplicate.bind(node);
    Object.assign(node, {
      duplicate: (options: RedisOptions) =>
        duplicate(options).on('error', (error) => client.emit('node error', error)),
    });
  });
}

function single(url: URL): Redis {
  // The library reads the rest, such as the database's number and `?family=6`.
  const address = Object.assign(new URL(url), { username: '', password: '' });
  return new RedisWithSharedWrites(address.href, {
    ...IMPATIENT,
    ...credentialsOf(url),
    tls: url.protocol === 'rediss:' ? tlsFor(hostOf(url), []) : undefined,
    enableOfflineQueue: false,
    retryStrategy: retryDelayMs,
  });
}

/** Returns at once, and keeps connecting in the background. The caller listens for errors. */
export function connectRedis(config: RedisConfig): RedisClient {
  const urls = config.urls.map((url) => new URL(url));
  const [first] = urls;
  if (!first) throw new Error('REDIS_URL lists no address.');
  return config.cluster ? reportingCauses(cluster(first, urls)) : single(first);
}
