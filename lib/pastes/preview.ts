import type { Paste } from '@/lib/infra/db/database';
import type { Services } from '@/lib/infra/services';
import { decodeText } from '@/lib/shared/decode-text';
import { KIB } from '@/lib/shared/size';
import { bodyStart } from './body';

const PREVIEW_BYTES = 24 * KIB;
const PREVIEW_LINES = 200;

/** The first lines of a paste, which go into its page. */
export async function previewOf(services: Services, paste: Paste) {
  const start = await bodyStart(services, paste, PREVIEW_BYTES);
  const lines = decodeText(start, paste.charset ?? 'utf-8').split('\n');
  if (start.length === paste.size && lines.length <= PREVIEW_LINES) {
    return { preview: lines.join('\n'), complete: true };
  }
  // The last line was cut short, perhaps inside a character. It is kept only if it is the only one.
  const whole =
    lines.length > 1 ? lines.slice(0, -1) : lines.map((line) => line.replace(/\ufffd+$/, ''));
  return { preview: whole.slice(0, PREVIEW_LINES).join('\n'), complete: false };
}
