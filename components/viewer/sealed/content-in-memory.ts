import type { OpenedPaste } from '@/lib/shared/encryption';
import { firstLines } from '@/lib/shared/first-lines';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages';
import type { Content } from '../content';

function knownCharset(charset: string): string {
  try {
    return /^utf-32[bl]e$/.test(charset) ? charset : new TextDecoder(charset).encoding;
  } catch {
    return 'utf-8';
  }
}

/** What is said about the bytes may have come from inside an envelope, and so be anything. */
export function contentInMemory({ bytes, title, syntax, ...said }: OpenedPaste): Content {
  const charset = knownCharset(said.charset);
  const blob = new Blob([bytes], { type: 'application/octet-stream' });
  return {
    kind: 'text',
    ...firstLines(bytes, bytes.length, charset),
    title,
    language: findLanguage(syntax ?? '') ?? PLAIN_TEXT,
    charset,
    size: bytes.length,
    isInMemory: true,
    bytes: async () => blob,
  };
}
