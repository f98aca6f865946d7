// Every job, and what sets it off. Each is idempotent, since each runs at least once.
import { mailResetLink } from '@/lib/accounts/password-reset';
import type { Config } from '@/lib/infra/config/config';
import type { OutboxEvent } from '@/lib/infra/db/database';
import type { FollowUp, Topic } from '@/lib/infra/db/queries/outbox-queries';
import type { Services } from '@/lib/infra/services';
import { collectOrphans } from '@/lib/pastes/collect-orphans';
import { endAllPastesOf } from '@/lib/pastes/owned-pastes';
import { confirmPurge, purgeEnded } from '@/lib/pastes/purge';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/shared/duration';

export interface EventJob {
  name: string;
  run(services: Services, event: OutboxEvent, signal: AbortSignal): Promise<FollowUp | void>;
  /** How many of its events an instance has in hand at a time. */
  atOnce: number;
  timeLimitMs: number;
  /** A promise to users rests on it: it is retried within seconds, and never given up. */
  urgent?: boolean;
}

/** The limit leaves time to wait for a turn at the CDN's API. */
const PURGING = { atOnce: 500, timeLimitMs: 45 * SECOND, urgent: true };

export const EVENT_JOBS: Record<Topic, EventJob> = {
  'paste.created': {
    name: 'scan-paste',
    run: async () => {},
    atOnce: 500,
    timeLimitMs: 20 * SECOND,
  },
  'paste.ended': { name: 'purge-cdn', run: purgeEnded, ...PURGING },
  'paste.purged': { name: 'confirm-purge', run: confirmPurge, ...PURGING },
  'user.deleted': {
    name: 'end-pastes-of-user',
    run: (services, { subjectId }, signal) => endAllPastesOf(services, subjectId, signal),
    atOnce: 2,
    timeLimitMs: 2 * MINUTE,
  },
  'user.forgot-password': {
    name: 'mail-reset-link',
    run: (services, { subjectId }) => mailResetLink(services, subjectId),
    atOnce: 10,
    timeLimitMs: 20 * SECOND,
  },
};

export interface RunOptions {
  dryRun?: boolean;
  confirm?: boolean;
}

export type Counts = { failed?: number; halted?: string | null; [name: string]: unknown };

export interface ScheduledJob {
  name: string;
  everyMs(config: Config): number;
  timeLimitMs: number;
  run(services: Services, options: RunOptions & { signal: AbortSignal }): Promise<Counts>;
}

export const SCHEDULED_JOBS: ScheduledJob[] = [
  { name: 'sweep', everyMs: (config) => config.sweepIntervalMs, timeLimitMs: HOUR, run: sweep },
  { name: 'orphans', everyMs: () => DAY, timeLimitMs: 12 * HOUR, run: collectOrphans },
];
