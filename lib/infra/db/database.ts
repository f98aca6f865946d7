import type { Paste, PrismaClient } from './generated/client';
import { auditQueries } from './queries/audit-queries';
import { backlogQueries } from './queries/backlog-queries';
import { backupQueries } from './queries/backup-queries';
import { credentialQueries } from './queries/credential-queries';
import { eraseQueries } from './queries/erase-queries';
import { expiryQueries } from './queries/expiry-queries';
import { idempotencyQueries } from './queries/idempotency-queries';
import { leaseQueries } from './queries/lease-queries';
import { moderationQueries } from './queries/moderation-queries';
import { orphanQueries } from './queries/orphan-queries';
import { outboxQueries } from './queries/outbox-queries';
import { ownedPasteQueries } from './queries/owned-paste-queries';
import { pasteQueries } from './queries/paste-queries';
import { reportQueries } from './queries/report-queries';
import { sanctionQueries } from './queries/sanction-queries';
import { statisticsQueries } from './queries/statistics-queries';
import { userQueries } from './queries/user-queries';
import type { RunStatement } from './statement';

export type {
  ApiToken,
  AuditEntry,
  EndReason,
  IdempotencyKey,
  LinkPurpose,
  OutboxEvent,
  Paste,
  Report,
  Sanction,
  User,
} from './generated/client';

export interface Connection {
  prisma: PrismaClient;
  run: RunStatement;
}

/**
 * All that the app asks of its database. Each function is one whole unit of work over plain data,
 * because the embedded database answers from another thread. None reads the clock.
 */
export function createDatabase({ prisma, run }: Connection) {
  return {
    ...pasteQueries(prisma, run),
    ...idempotencyQueries(prisma),
    ...eraseQueries(prisma, run),
    ...orphanQueries(prisma),
    ...outboxQueries(prisma, run),
    ...leaseQueries(prisma),
    ...ownedPasteQueries(prisma),
    ...credentialQueries(prisma),
    ...userQueries(prisma),
    ...auditQueries(prisma),
    ...backupQueries(prisma),
    ...expiryQueries(prisma),
    ...moderationQueries(prisma),
    ...statisticsQueries(prisma),
    ...sanctionQueries(prisma, run),
    ...reportQueries(prisma),
    ...backlogQueries(prisma),

    async installationId(): Promise<string> {
      return (await prisma.installation.findFirstOrThrow()).id;
    },
  };
}

export type Database = ReturnType<typeof createDatabase>;

export interface Replica {
  /** It has everything that was committed this long ago. */
  readonly lagMs: number;
  /** Past this it is not read. */
  readonly maxLagMs: number;
  findPastes(ids: string[]): Promise<Paste[]>;
}

export interface OpenDatabase {
  db: Database;
  replica: Replica | null;
  close(): Promise<void>;
}
