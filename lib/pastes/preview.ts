import type { Paste } from '@/lib/infra/db/database';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { firstLines, PREVIEW_BYTES } from '@/lib/shared/pages/first-lines';
import { bodyStart } from './body/read';
import type { PasteServices } from './services';

/** The first lines of a paste, which go into its page. */
export async function previewOf(services: PasteServices, paste: Paste) {
  const start = await bodyStart(services, paste, PREVIEW_BYTES);
  return firstLines(
    decodeText(start.subarray(0, PREVIEW_BYTES), paste.charset ?? 'utf-8'),
    paste.size,
  );
}
