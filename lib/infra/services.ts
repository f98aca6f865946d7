import type { LRUCache } from 'lru-cache';
import type { PasteView } from '@/lib/shared/paste-view';
import type { BlobStore } from './blobs/blob-store';
import type { Breaker } from './breaker';
import type { HotCache } from './cache/hot-cache';
import type { RedisCache } from './cache/redis-cache';
import type { Cdn } from './cdn/cdn';
import type { Config } from './config/config';
import type { Counters } from './counters';
import type { Database, Replica } from './db/database';
import type { Ending, InsertOutcome, NewPaste } from './db/queries/paste-queries';
import type { Listing } from './db/queries/sanction-queries';
import type { FetchTally } from './fetch-tally';
import type { LoadGauge } from './load';
import type { Logger } from './log';
import type { SendMail } from './mailer';
import type { MemoryBudget } from './memory-budget';
import type { Passwords } from './passwords';

/** An outside queue that runs the jobs. */
export interface JobQueue {
  /** Asks for the job of a topic to be run on these outbox events. */
  send(topic: string, ids: string[]): Promise<void>;
  /** Answers the queue's own calls, if they are signed. */
  serve(request: Request): Promise<Response>;
}

/** Everything with state, of which a process has one set. Code is handed it, never imports it. */
export interface Services {
  config: Config;
  /** Milliseconds since the epoch. */
  now(): number;
  log: Logger;
  /** Signs links and sessions. */
  secret: string;
  db: Database;
  /** Inserts one paste, in a commit shared with those made at the same time. */
  insertPaste(item: NewPaste): Promise<InsertOutcome>;
  /** Reads from either of `stores`, and erases from both. */
  blobs: BlobStore;
  stores: { home: BlobStore; replica: BlobStore | null };
  breakers: Breaker[];
  load: LoadGauge;
  replica: Replica | null;
  cache: HotCache;
  /** Redis, behind the hot cache. */
  sharedCache: RedisCache | null;
  /** Null when no CDN is purged. */
  cdn: Cdn | null;
  /** Null when the built-in runner does the jobs, or this instance does none. */
  queue: JobQueue | null;
  counters: Counters;
  /** The lists that a hash, an address or a user is on. Those asked about together share a query. */
  listingsOf(subject: string): Promise<Listing[]>;
  fetches: FetchTally;
  /** Pastes made here that the day's count does not have yet. */
  uncountedCreates: number;
  /** As of a few seconds ago. */
  scansBehind: boolean;
  passwords: Passwords;
  /** Null when no mail server is set. */
  sendMail: SendMail | null;
  /** Prometheus text. Null in a process that serves no HTTP. */
  scrapeMetrics: (() => Promise<string>) | null;
  /** Lets the `pastewell` command act through this process, which has the database locked. */
  operatorToken: string;
  uploadMemory: MemoryBudget;
  downloadMemory: MemoryBudget;
  /** By paste id: burns that the database may have recorded although nobody got the text. */
  doubtfulBurns: Map<string, { attempt: string; before: Ending }[]>;
  /** What the middleware found for a page, by the nonce of its request, until it is rendered. */
  pageViews: LRUCache<string, PasteView>;
  /** Aborted when the process begins to shut down. */
  shutdown: AbortController;
}

// The server, the middleware and Next's routes are separate bundles in one process.
const shared = globalThis as { pastewellServices?: Services };

export function shareServices(services: Services): void {
  shared.pastewellServices = services;
}

export function hasServices(): boolean {
  return shared.pastewellServices !== undefined;
}

export function getServices(): Services {
  if (!shared.pastewellServices) throw new Error('Pastewell has not started.');
  return shared.pastewellServices;
}
