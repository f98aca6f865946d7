import { detectCharsetOnDemand } from '@/lib/shared/charsets/detect-on-demand';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import type { EncodedText } from '../text/origin';

function checkSize({ name, size }: File, { username, maxBytes, maxFileBytes }: EditorSettings) {
  const limit = username === null ? maxBytes : Math.max(maxBytes, maxFileBytes);
  if (size <= limit) return;
  const advice = size <= maxFileBytes ? 'Sign in to upload it.' : 'Shorten it, or split it.';
  const detail = `“${name}” is ${formatSize(size - limit)} over the limit of ${formatSize(limit)}. ${advice}`;
  throw new PastewellError('too_large', detail, { limit });
}

/**
 * The one file chosen: its exact bytes if it is text to edit, or the file itself if it can only be
 * uploaded. Rejects with the reason if it can be neither.
 */
export async function readFile(
  files: File[],
  settings: EditorSettings,
): Promise<EncodedText | File> {
  const [file] = files;
  if (!file || files.length > 1) {
    throw new PastewellError('invalid_request', 'A paste holds one file. Open them one at a time.');
  }
  checkSize(file, settings);
  if (file.size > settings.maxBytes) return file;

  const name = `“${file.name}”`;
  const buffer = await file.arrayBuffer().catch(() => {
    const detail = `${name} could not be read. Check that it is a file and not a folder.`;
    throw new PastewellError('invalid_request', detail);
  });
  const bytes = new Uint8Array(buffer);
  if (bytes.length === 0)
    throw new PastewellError('empty_paste', `${name} is empty. Open another.`);

  const charset = await detectCharsetOnDemand(bytes);
  if (charset !== null) return { bytes, charset };
  if (settings.username !== null) return file;
  throw new PastewellError('not_text', `${name} is not text. Sign in to upload it.`);
}
