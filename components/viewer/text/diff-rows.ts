// How a sheet holds what is known of each row of a diff.
export const KINDS = ['note', 'file', 'hunk', 'kept', 'added', 'removed'] as const;
export type DiffKind = (typeof KINDS)[number];

export interface DiffRow {
  kind: DiffKind;
  /** Its number in the old file and in the new one, or 0 where it has none. */
  before: number;
  after: number;
}

const FIELDS = 3;

export function diffRowAt(diff: Uint32Array, row: number): DiffRow {
  const [kind = 0, before = 0, after = 0] = diff.subarray(row * FIELDS, (row + 1) * FIELDS);
  return { kind: KINDS[kind] ?? 'note', before, after };
}
