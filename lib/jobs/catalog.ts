// Every job, and what sets it off. Each is idempotent, since each runs at least once.
import { mailResetLink } from '@/lib/accounts/password-reset';
import type { Config } from '@/lib/infra/config/config';
import type { Topic } from '@/lib/infra/db/queries/outbox-queries';
import type { Services } from '@/lib/infra/services';
import { collectOrphans } from '@/lib/pastes/collect-orphans';
import { spreadEnding } from '@/lib/pastes/end-paste';
import { endAllPastesOf } from '@/lib/pastes/owned-pastes';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR } from '@/lib/shared/duration';

export type EventJob = (
  services: Services,
  subjectId: string,
  signal: AbortSignal,
) => Promise<void>;

/** An event is settled once every job of its topic has succeeded. */
export const EVENT_JOBS: Record<Topic, EventJob[]> = {
  'paste.created': [],
  'paste.ended': [spreadEnding],
  'user.deleted': [endAllPastesOf],
  'user.forgot-password': [mailResetLink],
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
