import { ByteWindow, joinBytes, STEP_BYTES } from './byte-window';
import type { Masker } from './masker';
import { readingOf } from './readings';

/** More than a placeholder takes in any encoding, and a whole number of characters in the wide ones. */
const OVERLAP_BYTES = 128;

export interface Redactable {
  bytes: Uint8Array<ArrayBuffer>;
  /** Null for a binary file, which is left as it is. */
  charset: string | null;
}

/** Masks the files of one paste, each in its own encoding. `pause` is awaited between small steps. */
export async function redactFiles<File extends Redactable>(
  files: File[],
  masker: Masker,
  pause?: () => Promise<unknown>,
): Promise<File[]> {
  for (const { bytes, charset } of files) {
    if (charset === null) continue;
    const reading = readingOf(charset);
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      masker.reserve(reading.read(bytes.subarray(at, at + STEP_BYTES + OVERLAP_BYTES), false));
      await pause?.();
    }
  }

  const redacted: File[] = [];
  for (const file of files) {
    if (file.charset === null) {
      redacted.push(file);
      continue;
    }
    const window = new ByteWindow(masker, file.charset);
    const pieces: Uint8Array[] = [];
    for (let at = 0; at < file.bytes.length; at += STEP_BYTES) {
      pieces.push(window.add(file.bytes.subarray(at, at + STEP_BYTES)));
      await pause?.();
    }
    redacted.push({ ...file, bytes: joinBytes([...pieces, window.end()]) });
  }
  return redacted;
}
