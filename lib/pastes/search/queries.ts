// No statement joins entries to pastes, so all of them work on Citus before the entries are distributed.
import type { Connection } from '@/lib/infra/db/database';
import type { Position } from '@/lib/infra/db/queries/paging';
import { textArray, within } from '@/lib/infra/db/statement';

/** A place in the order of the index on a paste's owner. */
export type OwnedPosition = Position & { ownerId: string };

const UNENDED = 'owner_id IS NOT NULL AND end_reason IS NULL AND erased_at IS NULL';

const timeOf = (order: string) => `(
  SELECT created_at FROM pastes WHERE owner_id = $1 AND created_at <= $2::timestamptz AND ${UNENDED}
  ORDER BY created_at ${order} LIMIT 1)`;

const SELECT_TIMES = `
  SELECT json_build_array(${['DESC', 'DESC OFFSET $3::int', 'ASC'].map(timeOf).join()})::text`;

/** The index skips ahead from one condition to the next, but not within one. The periods lead. */
const SELECT_MATCHES = `
  SELECT json_build_array(paste_id, created_at)::text FROM search_entries
  WHERE words @@ $1::text::tsquery AND words @@ $2::text::tsquery LIMIT $3::int`;

/** The lock makes a sweep's claim wait for this part, which it then finds and deletes. */
const HOLD_UNCLAIMED = `
  SELECT to_json(id)::text FROM pastes WHERE id = $1 AND erase_claimed_at IS NULL FOR SHARE`;

const INSERT_PART = `
  INSERT INTO search_entries (paste_id, part, created_at, words)
  VALUES ($1, $2::int, $3::timestamptz, array_to_tsvector($4::text[])) ON CONFLICT DO NOTHING`;

const selectOwned = (past: string) => `
  SELECT json_build_array(owner_id, created_at, id)::text FROM pastes WHERE ${UNENDED} ${past}
  ORDER BY owner_id DESC, created_at DESC, id DESC LIMIT $1::int`;

const PAST = 'AND (owner_id, created_at, id) < ($2, $3::timestamptz, $4)';

const SELECT_INDEXED = `
  SELECT to_json(paste_id)::text FROM search_entries WHERE paste_id = ANY ($1::text[]) AND part = 0`;

export function searchQueries({ prisma, run, runByIndex }: Connection) {
  return {
    /** When an owner's pastes up to a time were made: the newest, the one `rank` before it, and the oldest. */
    async creationTimes(ownerId: string, until: Date | undefined, rank: number) {
      const bound = until?.toISOString() ?? 'infinity';
      const [times = []] = await run<(string | null)[]>(SELECT_TIMES, ownerId, bound, `${rank}`);
      const [newest, ranked, oldest] = times.map((time) => (time ? new Date(time) : null));
      return newest && oldest ? { newest, ranked: ranked ?? oldest, oldest } : null;
    },

    /** In no order. The planner cannot know what reading an entry's words costs, so it has no choice. */
    async matchingEntries(when: string, what: string, limit: number): Promise<Position[]> {
      const rows = await runByIndex<[string, string]>(SELECT_MATCHES, when, what, `${limit}`);
      return rows.map(([id, at]) => ({ id, at: new Date(at) }));
    },

    /** False if a sweep has the paste. */
    async insertEntryPart({ id, at }: Position, part: number, terms: string[]): Promise<boolean> {
      return prisma.$transaction(async (tx) => {
        const step = within(tx);
        if ((await step(HOLD_UNCLAIMED, id)).length === 0) return false;
        await step(INSERT_PART, id, `${part}`, at.toISOString(), textArray(terms));
        return true;
      });
    },

    async deleteEntries(ids: string[]): Promise<void> {
      await run('DELETE FROM search_entries WHERE paste_id = ANY ($1::text[])', textArray(ids));
    },

    /** The pastes of the first parts after an id. */
    async indexedAfter(id: string, limit: number): Promise<string[]> {
      const rows = await prisma.searchEntry.findMany({
        where: { pasteId: { gt: id } },
        orderBy: { pasteId: 'asc' },
        select: { pasteId: true },
        take: limit,
      });
      return rows.map(({ pasteId }) => pasteId);
    },

    /** Those whose entries are whole. */
    indexedAmong: (ids: string[]) => run<string>(SELECT_INDEXED, textArray(ids)),

    /** Account by account, and in each the newest first. Expired ones too, since that can be undone. */
    async ownedPastesPast(last: OwnedPosition | null, limit: number): Promise<OwnedPosition[]> {
      const past = last ? [last.ownerId, last.at.toISOString(), last.id] : [];
      const text = selectOwned(last ? PAST : '');
      const rows = await run<[string, string, string]>(text, `${limit}`, ...past);
      return rows.map(([ownerId, at, id]) => ({ ownerId, at: new Date(at), id }));
    },

    /** Whether `ownedPastesPast` is done with an owner once it has reached another. It goes by the locale. */
    async ownerComesBefore(ownerId: string, reached: string): Promise<boolean> {
      const text = 'SELECT to_json($1::text > $2::text)::text';
      return (await run<boolean>(text, ownerId, reached))[0] === true;
    },
  };
}
