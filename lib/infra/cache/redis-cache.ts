import { LRUCache } from 'lru-cache';
import { KIB } from '@/lib/shared/units/size';
import type { Paste } from '../db/database';
import { sha256Hex } from '../crypto/digest';
import type { Logger } from '../log/log';
import type { RedisClient } from '../redis/redis';
import { decodeRow, encodeRow, ROW_FIELD } from './row-format';

export const REDIS_LIFE_MS = 300_000;
const MAX_BODY_BYTES = 10 * KIB;
/** Long enough for the row to come from the database, after which its body is asked for. */
const ABSENCE_MS = 1000;

/**
 * An entry is a version, and maybe that version's row and body. Only a higher version replaces it,
 * so a slow reader cannot bring back what has ended. Its life is never extended.
 */
const OFFER = `
  local held, offered = tonumber(redis.call('HGET', KEYS[1], 'version') or 0), tonumber(ARGV[1])
  if offered < held then return end
  if offered > held then
    redis.call('DEL', KEYS[1])
    redis.call('HSET', KEYS[1], 'version', offered)
    redis.call('PEXPIRE', KEYS[1], ${REDIS_LIFE_MS})
  end
  if ARGV[2] then redis.call('HSET', KEYS[1], ARGV[2], ARGV[3]) end`;

type Field = [] | [name: string, value: string | Buffer];

interface Scripted {
  offer(key: string, version: number, ...field: Field): Promise<void>;
}

export interface SharedEntry {
  version: number;
  paste: Paste | null;
}

/**
 * The cache that instances share. No call fails. After a fault, reads find nothing until `trust` is
 * called, since Redis may have missed an ending or come back from an old snapshot.
 */
export class RedisCache {
  readonly tally = { hits: 0, misses: 0 };
  private trusted = false;
  private faultCount = 0;
  private readonly redis: RedisClient & Scripted;
  /** Pastes of which Redis has just said that it holds nothing. */
  private readonly absent = new LRUCache<string, true>({ max: 1000, ttl: ABSENCE_MS });

  constructor(
    redis: RedisClient,
    private readonly prefix: string,
    private readonly log: Logger,
  ) {
    redis.defineCommand('offer', { numberOfKeys: 1, lua: OFFER });
    this.redis = redis as RedisClient & Scripted;
    for (const event of ['error', 'node error', 'close']) {
      redis.on(event, (cause: unknown) => this.fault(cause));
    }
    // While it connects, a cluster drops the nodes of REDIS_URL for the same ones under other names.
    redis.on('-node', () => redis.status === 'ready' && this.fault(null));
  }

  get isTrusted(): boolean {
    return this.trusted;
  }

  get faults(): number {
    return this.faultCount;
  }

  /** Counts only if there has been no fault since `faults` was read. */
  trust(faults: number): void {
    if (this.trusted || faults !== this.faultCount) return;
    this.trusted = true;
    this.log.info('Redis is up to date, and in use');
  }

  /** Every node must take a write, which a full or read-only one would not. */
  async tryWrite(): Promise<void> {
    const nodes = 'nodes' in this.redis ? this.redis.nodes('master') : [];
    await Promise.all([
      this.redis.offer(`${this.prefix}:probe`, 1, 'alive', Buffer.alloc(0)),
      ...nodes.map((node) => node.ping()),
    ]);
  }

  async probe(): Promise<boolean> {
    // That it is still connecting is no fault, and a connection that fails reports its own.
    if (this.redis.status !== 'ready') return false;
    return this.guarded(this.tryWrite(), () => true, false);
  }

  async find(id: string): Promise<SharedEntry | null> {
    const [version, row] = await this.read(id, 'version', ROW_FIELD);
    this.tally[row ? 'hits' : 'misses']++;
    if (version) return { version: Number(version), paste: row ? decodeRow(row) : null };
    this.absent.set(id, true);
    return null;
  }

  async findBody({ id, version, size }: Paste): Promise<Uint8Array | null> {
    // Text seldom shrinks to a tenth, so there is little point in asking for more.
    if (size > 10 * MAX_BODY_BYTES) return null;
    if (this.absent.has(id)) return null;
    const [held, body] = await this.read(id, 'version', 'body');
    return Number(held) === version ? (body ?? null) : null;
  }

  offerRow(paste: Paste): Promise<boolean> {
    return this.trusted ? this.announce(paste) : Promise.resolve(false);
  }

  offerBody(paste: Paste, stored: Uint8Array): Promise<boolean> {
    if (!this.trusted || stored.length >= MAX_BODY_BYTES) return Promise.resolve(false);
    this.absent.delete(paste.id);
    return this.offer(paste, 'body', Buffer.from(stored.buffer, stored.byteOffset, stored.length));
  }

  /** Tried even after a fault, since other instances may have seen none. */
  announce(paste: Paste): Promise<boolean> {
    return this.offer(paste, ROW_FIELD, encodeRow(paste));
  }

  /** Drops whatever is older than this version, and keeps it out. False if Redis was not told. */
  raise(change: Pick<Paste, 'id' | 'version'>): Promise<boolean> {
    return this.offer(change);
  }

  private offer({ id, version }: Pick<Paste, 'id' | 'version'>, ...field: Field): Promise<boolean> {
    return this.guarded(this.redis.offer(this.keyOf(id), version, ...field), () => true, false);
  }

  private read(id: string, ...fields: string[]): Promise<(Buffer | null)[]> {
    if (!this.trusted) return Promise.resolve([]);
    const reading = this.redis.hmgetBuffer(this.keyOf(id), ...fields);
    return this.guarded(reading, (values) => (this.trusted ? values : []), []);
  }

  /** An id is its paste's secret, and keys show up in Redis's own logs and tools. */
  private keyOf(id: string): string {
    return `${this.prefix}:paste:${sha256Hex(id).slice(0, 32)}`;
  }

  private guarded<Reply, T>(
    command: Promise<Reply>,
    use: (reply: Reply) => T,
    afterFault: T,
  ): Promise<T> {
    return command.then(use, (error: unknown) => (this.fault(error), afterFault));
  }

  private fault(cause: unknown): void {
    if (this.trusted || this.faultCount === 0) {
      const error = cause instanceof Error ? cause : new Error('A connection closed.');
      this.log.warn({ error }, 'Redis is bypassed until it answers and has caught up');
    }
    this.trusted = false;
    this.faultCount++;
  }
}
