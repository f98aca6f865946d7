import { LRUCache } from 'lru-cache';
import { sha256Hex } from '@/lib/infra/crypto/digest';

/** Keyed by hash, so that a deleted paste's links do not stay in memory. */
export function answerCache<T>(now: () => number) {
  const entries = new LRUCache<string, { value: T; until: number }>({ max: 10_000 });
  return {
    get(key: string): T | undefined {
      const entry = entries.get(sha256Hex(key));
      return entry && entry.until > now() ? entry.value : undefined;
    },
    set(key: string, value: T, until: number): void {
      entries.set(sha256Hex(key), { value, until });
    },
  };
}
