import { hash, verify } from '@node-rs/argon2';
import pLimit from 'p-limit';
import type { Budget } from '../limits/budget';

/** The library's default algorithm is argon2id. 19 MiB and two passes are OWASP's minimum. */
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Hashes share Node's four pool threads with file reads and gzip, which must keep some. */
const AT_ONCE = 2;

export interface Passwords {
  hash(password: string): Promise<string>;
  /** `asker` gets only a share of the queue. No rate limit counts a right password. */
  verify(passwordHash: string, password: string, asker?: string): Promise<boolean>;
}

export function createPasswords(budget: Budget): Passwords {
  const limit = pLimit(AT_ONCE);

  async function inTurn<T>(asker: string | null, work: () => Promise<T>): Promise<T> {
    const release = budget.take(asker);
    return limit(work).finally(release);
  }

  // One system types é as one character and another as two.
  return {
    hash: (password) => inTurn(null, () => hash(password.normalize(), COST)),
    verify: (passwordHash, password, asker) =>
      inTurn(asker ?? null, () => verify(passwordHash, password.normalize())),
  };
}
