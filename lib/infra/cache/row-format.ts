// How a row is written in Redis.
import type { Paste } from '../db/database';
import { PasteScalarFieldEnum } from '../db/generated/internal/prismaNamespaceBrowser';
import { sha256Hex } from '../crypto/digest';

const COLUMNS = Object.keys(PasteScalarFieldEnum);
/** Every time in a row, and nothing else, has a name that ends in `At`. */
const TIMES = COLUMNS.filter((name) => name.endsWith('At'));

/** Named for its columns, so that two releases running side by side never read each other's rows. */
export const ROW_FIELD = `row:${sha256Hex(COLUMNS.join()).slice(0, 8)}`;

export function encodeRow(paste: Paste): string {
  return JSON.stringify(paste);
}

export function decodeRow(bytes: Buffer): Paste {
  const row = JSON.parse(bytes.toString()) as Record<string, unknown>;
  for (const name of TIMES) if (typeof row[name] === 'string') row[name] = new Date(row[name]);
  return row as Paste;
}
