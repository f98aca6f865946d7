import type { Caller } from './caller';
import type { AuditEntry } from '@/lib/infra/db/database';
import type { Act } from './queries/audit';
import type { Position } from '@/lib/infra/db/queries/paging';
import { pageFrom, type Paging, positionOf } from '@/lib/infra/db/cursor';
import type { AuditItem, Page } from '@/lib/shared/api/moderation-types';
import type { CallerServices } from './services';

const PAGE = 1000;

/** No username can have brackets. */
export function actorOf(caller: Caller): string {
  return caller.kind === 'user' ? caller.user.username : `(${caller.kind})`;
}

export function act(
  { now }: CallerServices,
  actor: string,
  action: string,
  detail: string | null = null,
): Act {
  return { at: new Date(now()), action, actor, detail };
}

function describe({ id, at, subjectId, action, actor, detail, banRef }: AuditEntry): AuditItem {
  return { id, at: at.toISOString(), subject: subjectId, action, actor, detail, banRef };
}

/** Oldest first. */
export async function* auditTrail(
  { db }: CallerServices,
  subjectId?: string,
  since?: Date,
): AsyncIterable<AuditItem[]> {
  let from: Position | undefined = since && { at: since, id: '' };
  do {
    const entries: AuditEntry[] = await db.listAudit(subjectId, from, PAGE);
    yield entries.map(describe);
    from = entries[PAGE - 1];
  } while (from);
}

/** What was done to accounts, newest first. */
export async function accountActivity(
  { db }: CallerServices,
  { limit = 50, cursor }: Paging,
): Promise<Page<AuditItem>> {
  const entries = await db.listAccountAudit(positionOf(cursor), limit + 1);
  const { items, nextCursor } = pageFrom(entries, limit, (entry) => entry);
  return { items: items.map(describe), nextCursor };
}
