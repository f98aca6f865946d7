import type { Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { shownFirst } from '@/lib/shared/files/names';
import { firstLines, PREVIEW_BYTES } from '@/lib/shared/pages/first-lines';
import { openingLines } from '@/lib/shared/paste/listed-name';
import { KIB } from '@/lib/shared/units/size';
import { allows } from './audience';
import { filesOf, type Readable } from './body/manifest';
import { peekAtBody } from './body/peek';
import { bodyStart } from './body/read';
import type { PasteServices } from './services';

const LISTED_BYTES = 2 * KIB;

/** The paste itself, or the one of its files that it opens at. */
export const openingOf = (paste: Paste): Readable => shownFirst(filesOf(paste) ?? []) ?? paste;

/** The first lines of a paste, which go into its page. */
export async function previewOf(services: PasteServices, paste: Readable) {
  const start = await bodyStart(services, paste, PREVIEW_BYTES);
  return firstLines(
    decodeText(start.subarray(0, PREVIEW_BYTES), paste.charset ?? 'utf-8'),
    paste.size,
  );
}

/** The few lines that a list shows. A list is worth having without them, so a fault gives null. */
export async function listedLines(services: PasteServices, row: Paste): Promise<string[] | null> {
  const paste = openingOf(row);
  if (paste.charset === null || !allows(paste).previewable) return null;
  try {
    const text = decodeText(await peekAtBody(services, paste, LISTED_BYTES), paste.charset);
    // The last character may have been cut in two.
    return openingLines(paste.size > LISTED_BYTES ? text.replace(/\ufffd$/, '') : text);
  } catch (error) {
    services.log.warn({ paste: pasteRef(paste.id), error }, 'A paste was listed without its lines');
    return null;
  }
}
