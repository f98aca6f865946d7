// A place in a list that is ordered by a time and an id, as a client holds it.
import type { Position } from '@/lib/infra/db/queries/paging';
import { invalidField } from '@/lib/shared/errors';

export interface Paging {
  limit?: number;
  cursor?: string;
}

export function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, time, id] =
    /^(\d{1,14})\.([\w-]{8,36})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (id === undefined) throw invalidField('cursor', 'expected the nextCursor of the page before.');
  return { at: new Date(Number(time)), id };
}

export function cursorAt(position: Position | undefined): string | null {
  return position
    ? Buffer.from(`${position.at.getTime()}.${position.id}`).toString('base64url')
    : null;
}
