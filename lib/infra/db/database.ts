import type { Paste, PrismaClient } from './generated/client';
import type { WithSession } from './migrate';
import { backlogQueries } from './queries/backlog';
import { leaseQueries } from './queries/leases';
import { markerQueries } from './queries/markers';
import { outboxQueries } from './queries/outbox';
import { pasteRowQueries } from './queries/paste-rows';
import { standbyQueries } from './queries/standby';
import { tableCheckQueries } from './queries/table-checks';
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
  RequestLink,
  Sanction,
  User,
} from './generated/client';

export interface Connection {
  prisma: PrismaClient;
  run: RunStatement;
  /** For a statement that must use its index, however small its table seems to the planner. */
  runByIndex: RunStatement;
  withSession: WithSession;
}

/**
 * The queries that belong to no feature. Like a feature's, each is one whole unit of work over plain
 * data, because the embedded database answers from another thread. None reads the clock.
 */
export function commonQueries({ prisma, run, withSession }: Connection) {
  return {
    ...pasteRowQueries(prisma, run),
    ...outboxQueries(prisma, run),
    ...leaseQueries(prisma),
    ...markerQueries(prisma),
    ...backlogQueries(prisma),
    ...standbyQueries(run),
    ...tableCheckQueries(withSession),

    async installationId(): Promise<string> {
      return (await prisma.installation.findFirstOrThrow()).id;
    },
  };
}

export type Database = ReturnType<typeof commonQueries>;

export interface Replica {
  /** It has everything that was committed this long ago. */
  readonly lagMs: number;
  /** Past this it is not read. */
  readonly maxLagMs: number;
  /** Why it is not being read, and what to do. Null while it is in use or only briefly behind. */
  readonly problem: string | null;
  findPastes(ids: string[]): Promise<Paste[]>;
}

export interface OpenDatabase<Queries> {
  db: Queries;
  replica: Replica | null;
  close(): Promise<void>;
}
