// A place in a list that is ordered by a time and an id, as a client holds it.
import type { Position } from './queries/paging';
import { invalidField } from '@/lib/shared/errors';

export interface Paging {
  limit?: number;
  cursor?: string;
}

export function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, time, id] =
    /^(\d{1,14})\.([\w-]{8,36})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (id === undefined)
    throw invalidField('cursor', 'expected the nextCursor from the previous page.');
  return { at: new Date(Number(time)), id };
}

export function cursorAt({ at, id }: Position): string {
  return Buffer.from(`${at.getTime()}.${id}`).toString('base64url');
}

/** Takes up to one row more than the limit, which shows whether there is another page. */
export function pageFrom<Row>(rows: Row[], limit: number, positionOfRow: (row: Row) => Position) {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const nextCursor = last ? cursorAt(positionOfRow(last)) : null;
  return { items: rows.slice(0, limit), nextCursor };
}
