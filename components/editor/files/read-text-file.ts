import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/size';
import type { EncodedText } from '../text/origin';

/** The exact bytes of the one file chosen, or a refusal that says why it cannot be a paste. */
export async function readTextFile(files: File[], maxBytes: number): Promise<EncodedText> {
  const [file] = files;
  if (!file || files.length > 1) {
    throw new PastewellError('invalid_request', 'A paste holds one file. Open them one at a time.');
  }
  const name = `“${file.name}”`;
  if (file.size > maxBytes) {
    const detail = `${name} is ${formatSize(file.size - maxBytes)} over the limit of ${formatSize(maxBytes)}. Shorten it, or split it.`;
    throw new PastewellError('too_large', detail, { limit: maxBytes });
  }

  const [buffer, { detectCharset }] = await Promise.all([
    file.arrayBuffer().catch(() => {
      const detail = `${name} could not be read. Check that it is a file and not a folder.`;
      throw new PastewellError('invalid_request', detail);
    }),
    // Its tables of letter frequencies are large, and most visits open no file.
    import('@/lib/shared/detect-charset'),
  ]);
  const bytes = new Uint8Array(buffer);
  if (bytes.length === 0)
    throw new PastewellError('empty_paste', `${name} is empty. Open another.`);

  const charset = detectCharset(bytes);
  if (charset === null) {
    throw new PastewellError('not_text', `${name} is not text. Open a text file instead.`);
  }
  return { bytes, charset };
}
