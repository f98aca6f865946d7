// What the check for credentials and the preview of masking both do, each in its worker.
import { detectCharsetOnDemand } from '@/lib/shared/charsets/detect-on-demand';
import type { Category } from '@/lib/shared/redaction/levels';
import { Masker } from '@/lib/shared/redaction/masker';
import { redactFiles } from '@/lib/shared/redaction/redact-files';
import { KIB, MIB } from '@/lib/shared/units/size';
import { decodeText } from '../../browser/decode-text';

/** A browser cannot hold a string of much more. */
export const MAX_READ_BYTES = 128 * MIB;
const SAMPLE_BYTES = 64 * KIB;
const SHOWN_CHARACTERS = 4;

export const withoutControls = (text: string) => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');

/** Enough to know it by, on a screen that others may see. */
export const hintOf = (secret: string) =>
  `${secret.slice(0, Math.min(SHOWN_CHARACTERS, secret.length >> 2))}••••`;

/** Null if it is not text. */
export async function readUpload(file: File) {
  const start = async (length: number) => new Uint8Array(await file.slice(0, length).arrayBuffer());
  if ((await detectCharsetOnDemand(await start(SAMPLE_BYTES))) === null) return null;

  const bytes = await start(MAX_READ_BYTES);
  const charset = (await detectCharsetOnDemand(bytes)) ?? 'utf-8';
  return {
    text: decodeText(bytes, charset),
    /** A copy in the file's own encoding. */
    async masked(categories: readonly Category[]): Promise<File> {
      const copies = await redactFiles([{ bytes, charset }], new Masker(categories));
      return new File(
        copies.map((copy) => copy.bytes),
        file.name,
      );
    },
  };
}
