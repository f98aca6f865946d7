import type { Paste } from '@/lib/infra/db/database';
import type { NewEvent } from '@/lib/infra/db/queries/outbox';
import { COLUMNS, FIELDS } from '@/lib/infra/db/queries/paste-rows';
import type { RunStatement } from '@/lib/infra/db/statement';

/** Body keys tell apart two pastes of one batch that drew the same id. */
const INSERT = `
  WITH made AS (
    INSERT INTO pastes (${COLUMNS.join()})
    SELECT ${COLUMNS.join()} FROM json_populate_recordset(NULL::pastes, $1::text::json)
    ON CONFLICT DO NOTHING RETURNING id, body_key, created_at
  ), events AS (
    INSERT INTO outbox (subject_id, id, topic, created_at, run_at)
    SELECT made.id, event.id, topic, created_at, created_at
    FROM made JOIN json_to_recordset($2::text::json) AS event (body_key text, id text, topic text) USING (body_key)
  )
  SELECT to_json(body_key)::text FROM made`;

function toRecord(paste: Paste): object {
  const record: Record<string, unknown> = {};
  COLUMNS.forEach((column, at) => {
    const value = paste[FIELDS[at] as keyof Paste];
    // Postgres refuses half of a surrogate pair, and would refuse the whole batch with it.
    if (value !== null) record[column] = typeof value === 'string' ? value.toWellFormed() : value;
  });
  return record;
}

/** Inserts those whose ids are free, each with its events, and returns their body keys. */
export async function insertRows(
  run: RunStatement,
  pastes: Paste[],
  eventsOf: (paste: Paste) => NewEvent[],
): Promise<Set<string | null>> {
  const events = pastes.flatMap((paste) =>
    eventsOf(paste).map(({ id, topic }) => ({ body_key: paste.bodyKey, id, topic })),
  );
  return new Set(
    await run<string>(INSERT, JSON.stringify(pastes.map(toRecord)), JSON.stringify(events)),
  );
}
