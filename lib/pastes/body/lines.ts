// A text's lines are counted once, block by block, and the counts are kept in the hot cache. Finding
// a line then takes one block, so paging through a large upload does not read it again each time.
import { collected } from '@/lib/infra/async/byte-streams';
import { PastewellError } from '@/lib/shared/errors';
import { CR, LF, scanBreaks } from '@/lib/shared/paste/lines';
import type { PasteServices } from '../services';
import { BLOCK_BYTES, inBlocks } from './blocks';
import type { Readable } from './manifest';
import { cached, streamBody, suffixOf } from './read';

export type Text = Readable & { charset: string };

export interface LineIndex {
  /** The character that ends its lines. */
  code: number;
  total: number;
  /** How many breaks there have been at the end of each block. */
  breaks: Uint32Array;
}

export function refuseEncrypted({ keyCheck }: Readable): void {
  if (keyCheck === null) return;
  throw new PastewellError(
    'invalid_request',
    "This paste is encrypted, so the server cannot read it. Run pastewell get 'LINK', which also takes --lines.",
  );
}

/** Refuses what has no lines. */
export function asText(paste: Readable): Text {
  refuseEncrypted(paste);
  const { charset } = paste;
  if (charset !== null) return { ...paste, charset };
  throw new PastewellError(
    'invalid_request',
    paste.manifest === null
      ? 'This is a binary file, which has no lines. Download all of it.'
      : 'This paste has several files. Ask for the lines of one, as in /raw/ID/NAME?lines=10-20.',
  );
}

/** Gives the members of a `LineIndex`, in order. */
async function countLines(services: PasteServices, text: Text): Promise<Uint8Array> {
  const tallyOf = (code: number) => ({ code, breaks: [] as number[], endsLine: true });
  const [lf, cr] = [tallyOf(LF), tallyOf(CR)];
  const chunks = text.size === 0 ? [] : await streamBody(services, text);
  for await (const block of inBlocks(chunks)) {
    for (const tally of lf.breaks.at(-1) ? [lf] : [lf, cr]) {
      const { count, end } = scanBreaks(block, text.charset, tally.code);
      tally.breaks.push((tally.breaks.at(-1) ?? 0) + count);
      tally.endsLine = end === block.length;
    }
  }
  const { code, breaks, endsLine } = lf.breaks.at(-1) ? lf : cr;
  const total = (breaks.at(-1) ?? 0) + Number(!endsLine);
  return new Uint8Array(Uint32Array.from([code, total, ...breaks]).buffer);
}

export async function lineIndexOf(services: PasteServices, text: Text): Promise<LineIndex> {
  const kept = await cached(services, text, `lines${suffixOf(text)}`, () =>
    countLines(services, text),
  );
  const numbers = new Uint32Array(new Uint8Array(kept).buffer);
  const [code = LF, total = 0] = numbers;
  return { code, total, breaks: numbers.subarray(2) };
}

/** How many bytes the first `lines` lines take. */
export async function bytesInLines(
  services: PasteServices,
  text: Text,
  { code, total, breaks }: LineIndex,
  lines: number,
): Promise<number> {
  if (lines === 0) return 0;
  if (lines >= total) return text.size;
  const block = breaks.findIndex((count) => count >= lines);
  const start = block * BLOCK_BYTES;
  const range = { start, end: Math.min(start + BLOCK_BYTES, text.size) - 1 };
  const bytes = await collected(await streamBody(services, text, { range }));
  return start + scanBreaks(bytes, text.charset, code, lines - (breaks[block - 1] ?? 0)).end;
}
