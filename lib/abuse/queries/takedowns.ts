// A takedown is its paste's row. Who made it is in the audit record, which lies on the same shard.
import type { PrismaClient } from '@/lib/infra/db/generated/client';
import type { Position } from '@/lib/infra/db/queries/paging';
import type { TakedownSource } from '@/lib/shared/api/moderation-types';

/** A position's id is the paste's reference, since a cursor must not give away a withheld id. */
export interface TakedownSearch {
  exactly?: Position;
  olderThan?: Position;
  source?: TakedownSource;
  actor?: string;
  banRef?: string;
  reason?: string;
  ownerId?: string;
  restorable?: boolean;
}

interface Origin {
  pasteId: string;
  actor: string;
  source: TakedownSource;
  banRef: string | null;
}

/** What `pasteRef` gives. */
const REF = `left(encode(sha256(p.id::bytea), 'hex'), 12) COLLATE "C"`;

/** An entry that gave the paste the reason that it has now. A takedown is the paste's expiry. */
const GAVE_REASON = `a.subject_id = p.id AND a.action = 'takedown' AND a.at >= p.expires_at
  AND a.detail IN (p.takedown_reason, 'Legal demand: ' || p.takedown_reason)`;

const SOURCE = `CASE
  WHEN a.ban_ref IS NOT NULL THEN 'ban'
  WHEN a.actor <> '(scanner)' THEN 'moderator'
  WHEN a.detail LIKE 'Found by the blocklist scanner:%' THEN 'blocklist'
  ELSE 'scanner' END`;

/** Only the filters that are given are in the statement, so that each can use its index. */
function matching(search: TakedownSearch, bind: (value: string | boolean) => string): string {
  const { exactly, olderThan, source, actor, banRef, reason, ownerId, restorable } = search;
  const time = ({ at }: Position) => `${bind(at.toISOString())}::timestamptz`;
  const all = (...conditions: (string | false | undefined)[]) =>
    conditions.filter(Boolean).join(' AND ');
  const ofEntry = all(
    source && `${SOURCE} = ${bind(source)}`,
    actor && `a.actor = ${bind(actor)}`,
    banRef && `a.ban_ref = ${bind(banRef)}`,
  );
  return all(
    'p.takedown_reason IS NOT NULL',
    exactly && `p.expires_at = ${time(exactly)} AND ${REF} = ${bind(exactly.id)}`,
    olderThan && `p.expires_at <= ${time(olderThan)}`,
    olderThan && `(p.expires_at < ${time(olderThan)} OR ${REF} < ${bind(olderThan.id)})`,
    reason && `strpos(lower(p.takedown_reason), lower(${bind(reason)}::text)) > 0`,
    ownerId && `p.owner_id = ${bind(ownerId)} AND p.request_id IS NULL`,
    restorable !== undefined &&
      `(p.restorable AND p.erase_claimed_at IS NULL) = ${bind(restorable)}::boolean`,
    ofEntry && `EXISTS (SELECT 1 FROM audit a WHERE ${GAVE_REASON} AND ${ofEntry})`,
  );
}

export function takedownQueries(prisma: PrismaClient) {
  return {
    /** The ids of their pastes, newest first. */
    async findTakedowns(search: TakedownSearch, limit: number): Promise<string[]> {
      const values: unknown[] = [limit];
      const where = matching(search, (value) => `$${values.push(value)}`);
      const rows = await prisma.$queryRawUnsafe<{ id: string }[]>(
        `SELECT p.id FROM pastes p WHERE ${where}
         ORDER BY p.expires_at DESC, ${REF} DESC LIMIT $1::int`,
        ...values,
      );
      return rows.map(({ id }) => id);
    },

    /** Newest first. A paste has none once its audit entries have been dropped. */
    async originsOfTakedowns(ids: string[]): Promise<Origin[]> {
      return prisma.$queryRawUnsafe<Origin[]>(
        `SELECT p.id AS "pasteId", a.actor, ${SOURCE} AS source, a.ban_ref AS "banRef"
         FROM pastes p JOIN audit a ON ${GAVE_REASON}
         WHERE p.id = ANY ($1::text[]) ORDER BY a.at DESC`,
        ids,
      );
    },
  };
}
