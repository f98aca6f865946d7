// What of a paste is searched.
import type { Paste } from '@/lib/infra/db/database';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { KIB } from '@/lib/shared/units/size';
import { allows } from '../audience';
import { contentsOf, type Readable } from '../body/manifest';

export const SEARCHED_BYTES = 256 * KIB;

/** Not even the title of a password, view-limited or encrypted paste is indexed. */
export function isSearchable(paste: Paste): paste is Paste & { ownerId: string } {
  return paste.ownerId !== null && paste.keyCheck === null && allows(paste).opensFreely;
}

export function namesOf({ title, fileName, fileNames }: Paste): string[] {
  return [title, fileName, ...(fileNames?.split('\n') ?? [])].flatMap((name) => name ?? []);
}

type ReadStart = (file: Readable, limit: number) => Promise<Uint8Array>;

/** Its text, or those of its files in their order, until they add up to the limit. */
export async function* textsOf(paste: Paste, read: ReadStart) {
  let left = SEARCHED_BYTES;
  for (const file of contentsOf(paste)) {
    const limit = Math.min(left, file.size);
    if (file.charset === null || limit === 0) continue;
    left -= limit;
    yield { name: file.name, text: decodeText(await read(file, limit), file.charset) };
  }
}
