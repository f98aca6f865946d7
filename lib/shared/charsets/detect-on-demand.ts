import { unicodeCharset } from './unicode';

/** `detectCharset` for the browser and the command. Its 1 MB of tables loads only for a guess. */
export async function detectCharsetOnDemand(bytes: Uint8Array): Promise<string | null> {
  return unicodeCharset(bytes) ?? (await import('./guess')).guessCharset(bytes);
}
