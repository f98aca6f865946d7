import { once } from 'node:events';
import { RedisCache } from '@/lib/infra/cache/redis-cache';
import type { RedisConfig } from '@/lib/infra/config/stack-config';
import type { Logger } from '@/lib/infra/log/log';
import { connectRedis, type RedisClient } from '@/lib/infra/redis/redis';
import { reasonOf } from '@/lib/infra/system-error';
import { type Outcome, type Site, those, type Trial } from './trial';

const REMEDIES: [RegExp, string][] = [
  [/WRONGPASS|NOAUTH|AUTH/, 'Check the username and password in REDIS_URL.'],
  [/NOPERM/, 'Let its user run scripts, and read and write keys that start with pastewell:.'],
  [/MOVED/, 'It is a cluster, so set REDIS_CLUSTER=true.'],
  [/cluster support disabled/, 'It is not a cluster, so give one URL, and unset REDIS_CLUSTER.'],
  [/no node/, 'Give each node a cluster-announce-ip that this machine can reach.'],
  [/READONLY/, 'It is a replica, so give the URL of its primary.'],
  [/OOM/, 'It is full. Set its maxmemory-policy to allkeys-lru.'],
  [
    /certificate/,
    "Use the name on its certificate, and give a private authority's in NODE_EXTRA_CA_CERTS.",
  ],
];

function refusal(error: unknown): Error {
  // A server that does not know a command quotes its arguments, and a login's are the password.
  const reason = reasonOf(error).replace(/ script:.*|, with args.*|\.$/s, '');
  const remedy =
    REMEDIES.find(([sign]) => sign.test(reason))?.[1] ??
    'Check the host and port in REDIS_URL, and use rediss:// if it needs TLS.';
  return new Error(`Redis cannot be used (${reason}). ${remedy}`);
}

async function tryRedis(redis: RedisClient, log: Logger, signal: AbortSignal): Promise<Outcome> {
  const why = 'nodes' in redis ? 'the cluster names no node' : 'it hung up';
  const closed = once(redis, 'close').then(() => Promise.reject(new Error(why)));
  await Promise.race([once(redis, 'ready', { signal }), closed]);
  await new RedisCache(redis, 'pastewell:check', log).tryWrite();
  // Some hosts withhold it.
  const info = await redis.info().catch(() => '');
  if (!('nodes' in redis) && /^cluster_enabled:1/m.test(info)) throw new Error('MOVED');
  return {
    note: 'It takes writes, and runs scripts.',
    warnings: those(
      /^maxmemory:[1-9]/m.test(info) &&
        /^maxmemory_policy:noeviction/m.test(info) &&
        'Redis will refuse writes once it is full. Set its maxmemory-policy to allkeys-lru.',
    ),
  };
}

function trialOf(config: RedisConfig, log: Logger): Trial {
  return {
    name: 'Redis',
    async run(signal) {
      const redis = connectRedis(config).on('error', () => {});
      // A cluster's own error says only that no node answered.
      let ofNode: unknown;
      redis.on('node error', (error: unknown) => (ofNode ??= error));
      try {
        return await tryRedis(redis, log, signal);
      } catch (error) {
        throw refusal(ofNode ?? error);
      } finally {
        redis.disconnect();
      }
    },
  };
}

export const redis = ({ config, log }: Site) => (config.redis ? [trialOf(config.redis, log)] : []);
