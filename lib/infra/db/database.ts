import type { PrismaClient } from './generated/client';
import { credentialQueries } from './queries/credential-queries';
import { eraseQueries } from './queries/erase-queries';
import { idempotencyQueries } from './queries/idempotency-queries';
import { leaseQueries } from './queries/lease-queries';
import { orphanQueries } from './queries/orphan-queries';
import { outboxQueries } from './queries/outbox-queries';
import { ownedPasteQueries } from './queries/owned-paste-queries';
import { pasteQueries } from './queries/paste-queries';
import { userQueries } from './queries/user-queries';

export type {
  ApiToken,
  EndReason,
  IdempotencyKey,
  LinkPurpose,
  OutboxEvent,
  Paste,
  User,
} from './generated/client';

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
    ...ownedPasteQueries(prisma),
    ...credentialQueries(prisma),
    ...userQueries(prisma),

    async installationId(): Promise<string> {
      return (await prisma.installation.findFirstOrThrow()).id;
    },
  };
}

export type Database = ReturnType<typeof createDatabase>;
