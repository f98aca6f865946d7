import type { PGlite } from '@electric-sql/pglite';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { PrismaClient } from '../generated/client';
import type { WithSession } from '../migrate';
import { preparedStatements } from './prepared-statements';

const LONG_ENOUGH_MS = 120_000;

/**
 * The adapter drops the error of a failed COMMIT, and Prisma then reports success. Run each unit
 * of work through `checked`, one at a time, and such a failure is thrown after all.
 */
export function prismaOnPGlite(pglite: PGlite) {
  let failedCommit: { error: unknown } | null = null;

  const transaction = pglite.transaction.bind(pglite);
  pglite.transaction = (work) =>
    transaction(work).catch((error: unknown) => {
      failedCommit = { error };
      throw error;
    });

  const prisma = new PrismaClient({
    adapter: new PrismaPGlite(pglite),
    errorFormat: 'minimal',
    // Nothing else can be waiting for the connection, and a slow disk is no reason to roll back.
    transactionOptions: { maxWait: LONG_ENOUGH_MS, timeout: LONG_ENOUGH_MS },
  });

  function throwFailedCommit() {
    if (failedCommit) throw failedCommit.error;
  }

  async function checked<T>(work: () => Promise<T>): Promise<T> {
    failedCommit = null;
    const result = await work();
    throwFailedCommit();
    return result;
  }

  const withSession: WithSession = (work) => work(pglite);
  const run = preparedStatements(pglite);
  return { prisma, run, runByIndex: run, withSession, checked };
}
