// What one instance knows without asking anything.
import { SECOND } from '@/lib/shared/units/duration';
import type { Infrastructure } from '../infrastructure';
import { counter, type Family, gauge, labelled, type Sample } from './family';

function lookups(cache: string, hits: number, misses: number): Sample[] {
  return [
    { labels: { cache, result: 'hit' }, value: hits },
    { labels: { cache, result: 'miss' }, value: misses },
  ];
}

export function instanceMetrics(
  services: Infrastructure,
  s3Attempts: Record<string, number>,
): Family[] {
  const { config, cache, sharedCache: redis, replica, breakers, load } = services;
  const budgets = Object.entries(services.budgets);
  const ofBudgets = (figure: 'used' | 'capacity') =>
    labelled(
      'budget',
      budgets.map(([name, budget]) => [name, budget[figure]]),
    );
  return [
    counter(
      'cache_lookups_total',
      'Cache lookups of a paste. Redis is asked after a miss in memory, and to check a row in the background.',
      [
        ...lookups('memory', cache.tally.asked - cache.tally.waited, cache.tally.waited),
        ...(redis ? lookups('redis', redis.tally.hits, redis.tally.misses) : []),
      ],
    ),
    gauge('cache_bytes', 'Bytes held in the hot cache.', cache.bytesHeld),
    gauge('redis_trusted', '1 while Redis is read, and 0 while it is bypassed.', redis?.isTrusted),
    counter(
      's3_attempts_total',
      'Calls to S3, counting each retry separately.',
      config.s3 && labelled('outcome', Object.entries(s3Attempts)),
    ),
    gauge(
      'replica_lag_seconds',
      'How far DATABASE_REPLICA_URL is behind the primary.',
      replica && replica.lagMs / SECOND,
    ),
    gauge(
      'breaker_open',
      '1 while calls to a dependency fail at once.',
      labelled(
        'dependency',
        breakers.map(({ name, isOpen }) => [name, isOpen]),
      ),
    ),
    gauge('budget_used', 'Slots or bytes that requests hold now.', ofBudgets('used')),
    gauge(
      'budget_capacity',
      'The most slots or bytes that requests may hold.',
      ofBudgets('capacity'),
    ),
    counter(
      'budget_refusals_total',
      'Requests rejected because a budget was full, or an IP address had used its share.',
      budgets.flatMap(([budget, { refusals }]) =>
        Object.entries(refusals).map(([reason, value]) => ({ labels: { budget, reason }, value })),
      ),
    ),
    gauge(
      'load_level',
      'Overload level. 1 pauses sweeps, 2 also pauses scans, and 3 also rejects new pastes.',
      load.level,
    ),
    gauge('read_only', '1 on an instance with READ_ONLY.', config.readOnly),
  ];
}
