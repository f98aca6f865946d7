export interface Position {
  at: Date;
  id: string;
}

/** Rows past a position in the order of a time and an id. The first condition starts the index. */
export function after<Column extends string>(column: Column, position?: Position) {
  if (!position) return {};
  const { at, id } = position;
  return {
    AND: [{ [column]: { gte: at } }, { OR: [{ [column]: { gt: at } }, { id: { gt: id } }] }],
  };
}

/** As `after`, for a list that has the newest first. */
export function olderThan<Column extends string>(column: Column, position?: Position) {
  if (!position) return {};
  const { at, id } = position;
  return {
    AND: [{ [column]: { lte: at } }, { OR: [{ [column]: { lt: at } }, { id: { lt: id } }] }],
  };
}
