// Every job, and what sets it off. Each is idempotent, since each runs at least once.
import { endPastesOfBanned } from '@/lib/abuse/bans';
import { tellModerators } from '@/lib/abuse/reports';
import { rescan } from '@/lib/abuse/rescan';
import { applyRetention } from '@/lib/abuse/retention';
import { checkSealedHash, checkWith, rescanPaste, scanNewPaste } from '@/lib/abuse/scan-jobs';
import { mailReceived } from '@/lib/accounts/mail-received';
import { mailResetLink } from '@/lib/accounts/password-reset';
import { logAuditEntry } from '@/lib/callers/log-audit';
import type { Config } from '@/lib/infra/config/config';
import type { OutboxEvent } from '@/lib/infra/db/database';
import type { FollowUp, Topic } from '@/lib/infra/db/queries/outbox';
import { collectOrphans } from '@/lib/pastes/collect-orphans';
import { eraseSealedChunks, sealOnTime } from '@/lib/pastes/live/seal';
import { endAllPastesOf } from '@/lib/pastes/owned-pastes';
import { confirmPurge, purgeChanged, purgeEnded } from '@/lib/pastes/purge';
import { replicate } from '@/lib/pastes/replicate';
import { keepIndex } from '@/lib/pastes/search/backfill';
import { indexNewPaste } from '@/lib/pastes/search/entries';
import { sweep, type SweepOptions } from '@/lib/pastes/sweep';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import type { JobServices } from './services';

export interface EventJob {
  name: string;
  run(services: JobServices, event: OutboxEvent, signal: AbortSignal): Promise<FollowUp | void>;
  /** How many of its events an instance has in hand at a time. */
  atOnce: number;
  timeLimitMs: number;
  /** A promise to users rests on it: it is retried within seconds, and never given up. */
  urgent?: boolean;
  /** It is never given up either, but its retries are as far apart as any other job's. */
  persistent?: boolean;
  /** Users would notice a delay, so it waits only seconds for a queue to start it. */
  prompt?: boolean;
  /** It is less work than asking a queue to start it, so no queue is asked. */
  local?: boolean;
  /** It cannot be called back, and must not be repeated, so a shutdown waits for it. */
  unstoppable?: boolean;
  /** Under load it waits, with the kind of work named. */
  shedWith?: 'scans' | 'sweeps';
}

/** The limit leaves time to wait for a turn at the CDN's API. */
const PURGING = { atOnce: 500, timeLimitMs: 45 * SECOND, urgent: true };

const CHECKING = { atOnce: 4, timeLimitMs: 2 * MINUTE, shedWith: 'scans' } as const;

/** The limit outlasts the time-outs of all the steps of sending, so no retry overlaps a slow mail. */
const MAILING = { atOnce: 10, timeLimitMs: 2 * MINUTE, unstoppable: true };

export const EVENT_JOBS: Record<Topic, EventJob> = {
  'paste.created': {
    name: 'scan-paste',
    run: scanNewPaste,
    prompt: true,
    shedWith: 'scans',
    atOnce: 200,
    timeLimitMs: 2 * MINUTE,
  },
  'paste.stored': { name: 'replicate-body', run: replicate, atOnce: 16, timeLimitMs: 10 * MINUTE },
  'paste.received': {
    name: 'mail-received',
    run: (services, { subjectId }) => mailReceived(services, subjectId),
    ...MAILING,
  },
  'paste.searchable': {
    name: 'index-paste',
    run: indexNewPaste,
    shedWith: 'scans',
    atOnce: 20,
    timeLimitMs: 2 * MINUTE,
  },
  'paste.live': {
    name: 'seal-on-time',
    run: sealOnTime,
    prompt: true,
    atOnce: 50,
    timeLimitMs: 2 * MINUTE,
  },
  'paste.sealed': {
    name: 'finish-sealing',
    async run(services, event) {
      await checkSealedHash(services, event);
      await eraseSealedChunks(services, event);
    },
    atOnce: 50,
    timeLimitMs: 2 * MINUTE,
  },
  'paste.rescan': {
    name: 'rescan-paste',
    run: rescanPaste,
    shedWith: 'sweeps',
    atOnce: 20,
    timeLimitMs: 2 * MINUTE,
  },
  'check.clamd': {
    name: 'check-with-clamd',
    run: checkWith('clamd'),
    ...CHECKING,
    // clamd can take two minutes over each of a paste's files.
    timeLimitMs: 10 * MINUTE,
  },
  'check.hash': { name: 'check-hash', run: checkWith('hash'), ...CHECKING },
  'check.links': { name: 'check-links', run: checkWith('links'), ...CHECKING },
  'audit.recorded': {
    name: 'log-audit-entry',
    run: logAuditEntry,
    atOnce: 50,
    timeLimitMs: 10 * SECOND,
    persistent: true,
    local: true,
  },
  'report.created': {
    name: 'tell-moderators',
    run: tellModerators,
    atOnce: 5,
    timeLimitMs: 10 * SECOND,
  },
  'creator.banned': {
    name: 'end-pastes-of-banned',
    run: endPastesOfBanned,
    prompt: true,
    atOnce: 2,
    timeLimitMs: 2 * MINUTE,
  },
  'paste.changed': { name: 'purge-changed-page', run: purgeChanged, ...PURGING },
  'paste.ended': { name: 'purge-cdn', run: purgeEnded, ...PURGING },
  'paste.purged': { name: 'confirm-purge', run: confirmPurge, ...PURGING },
  'user.deleted': {
    name: 'end-pastes-of-user',
    run: (services, { subjectId }, signal) => endAllPastesOf(services, subjectId, signal),
    prompt: true,
    atOnce: 2,
    timeLimitMs: 2 * MINUTE,
  },
  'user.forgot-password': {
    name: 'mail-reset-link',
    run: (services, { subjectId }) => mailResetLink(services, subjectId),
    prompt: true,
    ...MAILING,
  },
};

export interface RunOptions {
  dryRun?: boolean;
  confirm?: boolean;
  unpaced?: boolean;
}

export type Counts = { failed?: number; halted?: string | null; [name: string]: unknown };

export interface ScheduledJob {
  name: string;
  everyMs(config: Config): number;
  timeLimitMs: number;
  run(services: JobServices, options: RunOptions & { signal: AbortSignal }): Promise<Counts>;
}

/** Expired sessions and one-time links go with each sweep, and count among its keys. */
export async function sweepAll(services: JobServices, options: SweepOptions = {}) {
  const counts = await sweep(services, options);
  if (!options.dryRun)
    counts.keysRemoved += await services.db.deleteExpiredCredentials(new Date(services.now()));
  return counts;
}

export const SCHEDULED_JOBS: ScheduledJob[] = [
  { name: 'sweep', everyMs: (config) => config.sweepIntervalMs, timeLimitMs: HOUR, run: sweepAll },
  { name: 'orphans', everyMs: () => DAY, timeLimitMs: 12 * HOUR, run: collectOrphans },
  { name: 'rescan', everyMs: () => 5 * MINUTE, timeLimitMs: HOUR, run: rescan },
  { name: 'search-index', everyMs: () => MINUTE, timeLimitMs: HOUR, run: keepIndex },
  { name: 'retention', everyMs: () => HOUR, timeLimitMs: HOUR, run: applyRetention },
];
