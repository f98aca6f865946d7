import { detectCharsetOnDemand } from '@/lib/shared/charsets/detect-on-demand';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { saveWords } from '../save/save-words';
import type { EncodedText } from '../text/origin';
import type { ChosenFile } from './chosen-files';
import type { NewFile } from './written';

const takesBinary = ({ username, request }: EditorSettings) =>
  username !== null || Boolean(request);

function checkSize({ name, size }: File, settings: EditorSettings) {
  const { username, maxBytes, maxFileBytes } = settings;
  const limit = username === null ? maxBytes : Math.max(maxBytes, maxFileBytes);
  if (size <= limit) return;
  const advice = size <= maxFileBytes ? 'Sign in to upload it.' : saveWords(settings).ifTooLarge;
  const detail = `“${name}” is ${formatSize(size - limit)} over the limit of ${formatSize(limit)}. ${advice}`;
  throw new PastewellError('too_large', detail, { limit });
}

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  const buffer = await file.arrayBuffer().catch(() => {
    const detail = `“${file.name}” could not be read. Check that it is still there.`;
    throw new PastewellError('invalid_request', detail);
  });
  return new Uint8Array(buffer);
}

/**
 * The one file chosen: its exact bytes if it is text to edit, or the file itself if it can only be
 * uploaded. Rejects with the reason if it can be neither.
 */
export async function readFile(file: File, settings: EditorSettings): Promise<EncodedText | File> {
  checkSize(file, settings);
  if (file.size > settings.maxBytes) return file;

  const name = `“${file.name}”`;
  const bytes = await bytesOf(file);
  if (bytes.length === 0)
    throw new PastewellError('empty_paste', `${name} is empty. Open another.`);

  const charset = await detectCharsetOnDemand(bytes);
  if (charset !== null) return { bytes, charset };
  if (takesBinary(settings)) return file;
  throw new PastewellError('not_text', `${name} is not text. Sign in to upload it.`);
}

/** Files for a paste of several. `refused` names those that only an account may paste. */
export async function readFiles(chosen: ChosenFile[], settings: EditorSettings) {
  const { maxBytes } = settings;
  const size = chosen.reduce((sum, { file }) => sum + file.size, 0);
  if (size > maxBytes) {
    const detail = `These files are ${formatSize(size - maxBytes)} over the limit of ${formatSize(maxBytes)} for a paste of several. Choose fewer.`;
    throw new PastewellError('too_large', detail, { limit: maxBytes });
  }
  const files: NewFile[] = [];
  const refused: string[] = [];
  for (const { name, file } of chosen) {
    const bytes = await bytesOf(file);
    const charset = bytes.length === 0 ? 'utf-8' : await detectCharsetOnDemand(bytes);
    if (charset === null && !takesBinary(settings)) refused.push(name);
    else files.push({ name, bytes, charset });
  }
  return { files, refused };
}
