import pLimit from 'p-limit';
import type { Config } from '@/lib/infra/config/config';

export const BODIES_AT_ONCE = 8;

export type SearchState = ReturnType<typeof searchState>;

/** Turns that all searches and all indexing share. The embedded database runs one statement at a time. */
export function searchState({ postgres }: Config) {
  const statements = postgres ? 3 : 1;
  return {
    reads: pLimit(statements),
    writes: pLimit(statements),
    /** At reading a body for its excerpt. */
    bodies: pLimit(BODIES_AT_ONCE),
    /** At holding a new paste's words until they are written. */
    pastesInHand: pLimit(BODIES_AT_ONCE),
  };
}
