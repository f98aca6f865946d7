import type { PrismaClient } from './generated/client';
import { eraseQueries } from './queries/erase-queries';
import { idempotencyQueries } from './queries/idempotency-queries';
import { leaseQueries } from './queries/lease-queries';
import { orphanQueries } from './queries/orphan-queries';
import { outboxQueries } from './queries/outbox-queries';
import { pasteQueries } from './queries/paste-queries';

export type { EndReason, IdempotencyKey, OutboxEvent, Paste } from './generated/client';

/**
 * All that the app asks of its database. Each function is one whole unit of work over plain data,
 * because the embedded database answers from another thread. None reads the clock.
 */
export function createDatabase(prisma: PrismaClient) {
  return {
    ...pasteQueries(prisma),
    ...idempotencyQueries(prisma),
    ...eraseQueries(prisma),
    ...orphanQueries(prisma),
    ...outboxQueries(prisma),
    ...leaseQueries(prisma),

    async installationId(): Promise<string> {
      return (await prisma.installation.findFirstOrThrow()).id;
    },
  };
}

export type Database = ReturnType<typeof createDatabase>;
