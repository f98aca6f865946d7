import { RateLimiterRedis } from 'rate-limiter-flexible';
import { SECOND } from '@/lib/shared/units/duration';
import type { SharedAdd } from '../limits/counters';
import { hmac } from '../crypto/digest';
import type { RedisClient } from './redis';

/** A key holds an address or a paste's id, so Redis is given only a keyed hash of it. */
export function redisCounts(storeClient: RedisClient, prefix: string, secret: string): SharedAdd {
  const limiter = new RateLimiterRedis({
    storeClient,
    keyPrefix: `${prefix}:count`,
    points: 1,
    duration: 1,
  });
  return async ({ name, windowMs }, key, amount) => {
    const hashed = `${name}:${hmac(secret, 'count', key).slice(0, 22)}`;
    const total = await limiter.penalty(hashed, amount, { customDuration: windowMs / SECOND });
    return { used: total.consumedPoints, leftMs: total.msBeforeNext };
  };
}
