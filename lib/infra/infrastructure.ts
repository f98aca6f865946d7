import type { BlobStore } from './blobs/blob-store';
import type { Breaker } from './limits/breaker';
import type { Budgets } from './limits/budgets';
import type { HotCache } from './cache/hot-cache';
import type { RedisCache } from './cache/redis-cache';
import type { Cdn } from './cdn/cdn';
import type { Config } from './config/config';
import type { Counters } from './limits/counters';
import type { Database, Replica } from './db/database';
import type { LoadGauge } from './limits/load';
import type { Logger } from './log/log';
import type { SendMail } from './mailer';
import type { Passwords } from './crypto/passwords';

/** What belongs to no one feature. Each feature picks the parts that it uses. */
export interface Infrastructure {
  config: Config;
  /** Milliseconds since the epoch. */
  now(): number;
  log: Logger;
  /** Signs links and sessions. */
  secret: string;
  db: Database;
  replica: Replica | null;
  /** Reads from either of `stores`, and erases from both. */
  blobs: BlobStore;
  stores: { home: BlobStore; replica: BlobStore | null };
  breakers: Breaker[];
  load: LoadGauge;
  cache: HotCache;
  /** Redis, behind the hot cache. */
  sharedCache: RedisCache | null;
  /** Null when no CDN is purged. */
  cdn: Cdn | null;
  counters: Counters;
  budgets: Budgets;
  passwords: Passwords;
  /** Null when no mail server is set. */
  sendMail: SendMail | null;
  /** Lets the `pastewell` command act through this process, which has the database locked. */
  operatorToken: string;
  /** Aborted when the process begins to shut down. */
  shutdown: AbortController;
}
