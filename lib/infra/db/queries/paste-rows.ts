// Reading and inserting pastes in SQL, with rows as JSON.
import type { Paste } from '../generated/client';
import { PasteScalarFieldEnum } from '../generated/internal/prismaNamespaceBrowser';
import { type RunStatement, textArray } from '../statement';
import type { NewEvent } from './outbox-queries';

const FIELDS = Object.values(PasteScalarFieldEnum);
const COLUMNS = FIELDS.map((field) =>
  field.replace(/[A-Z]/g, (first) => `_${first.toLowerCase()}`),
);
/** Every time in a row, and nothing else, has a name that ends in `At`. */
const IS_TIME = FIELDS.map((field) => field.endsWith('At'));

const SELECT = `SELECT json_build_array(${COLUMNS.join()})::text FROM pastes WHERE id = ANY ($1::text[])`;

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

/** An object that is given many fields one by one becomes a slow and large one. A copy does not. */
const BLANK: Record<string, unknown> = {
  ...Object.fromEntries(FIELDS.map((field) => [field, null])),
};

function toPaste(values: unknown[]): Paste {
  const paste = { ...BLANK };
  FIELDS.forEach((field, at) => {
    const value = values[at];
    if (value !== null) paste[field] = IS_TIME[at] ? new Date(value as string) : value;
  });
  return paste as Paste;
}

function toRecord(paste: Paste): object {
  const record: Record<string, unknown> = {};
  COLUMNS.forEach((column, at) => {
    const value = paste[FIELDS[at] as keyof Paste];
    // Postgres refuses half of a surrogate pair, and would refuse the whole batch with it.
    if (value !== null) record[column] = typeof value === 'string' ? value.toWellFormed() : value;
  });
  return record;
}

export async function selectPastes(run: RunStatement, ids: string[]): Promise<Paste[]> {
  return (await run<unknown[]>(SELECT, textArray(ids))).map(toPaste);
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
