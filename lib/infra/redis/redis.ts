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

function cluster(urls: URL[]): Cluster {
  const [first] = urls;
  const nodes = urls.map(({ hostname, port }) => ({ host: hostname, port: Number(port || 6379) }));
  return new Cluster(nodes, {
    enableOfflineQueue: false,
    clusterRetryStrategy: retryDelayMs,
    maxRedirections: 3,
    slotsRefreshInterval: 5 * SECOND,
    redisOptions: {
      ...IMPATIENT,
      username: decodeURIComponent(first?.username ?? '') || undefined,
      password: decodeURIComponent(first?.password ?? '') || undefined,
      tls: first?.protocol === 'rediss:' ? {} : undefined,
    },
  });
}

/** Returns at once, and keeps connecting in the background. The caller listens for errors. */
export function connectRedis({ urls, cluster: isCluster }: RedisConfig): RedisClient {
  if (isCluster) return cluster(urls.map((url) => new URL(url)));
  const options = { ...IMPATIENT, enableOfflineQueue: false, retryStrategy: retryDelayMs };
  return new RedisWithSharedWrites(urls[0] ?? '', options);
}
