// How a row is written in Redis.
import type { Paste } from '../db/database';
import { PasteScalarFieldEnum } from '../db/generated/internal/prismaNamespaceBrowser';
import { sha256Hex } from '../digest';

/** Named for its columns, so that two releases running side by side never read each other's rows. */
export const ROW_FIELD = `row:${sha256Hex(Object.keys(PasteScalarFieldEnum).join()).slice(0, 8)}`;

export function encodeRow(paste: Paste): Buffer {
  return Buffer.from(JSON.stringify(paste));
}

/** Every time in a row, and nothing else, has a name that ends in `At`. */
export function decodeRow(bytes: Buffer): Paste {
  return JSON.parse(bytes.toString(), (name, value: unknown) =>
    name.endsWith('At') && typeof value === 'string' ? new Date(value) : value,
  ) as Paste;
}
