import type { OpenedPaste } from '@/lib/shared/encryption/encryption';
import { firstLines, PREVIEW_BYTES } from '@/lib/shared/pages/first-lines';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { decodeText } from '../../browser/decode-text';
import type { Content } from '../content';

/** The syntax may have come from inside an envelope, and so be anything. */
export function contentInMemory(opened: OpenedPaste): Content {
  const { bytes, title, fileName, syntax, charset } = opened;
  const blob = new Blob([bytes], { type: 'application/octet-stream' });
  return {
    kind: 'text',
    ...firstLines(decodeText(bytes.subarray(0, PREVIEW_BYTES), charset), bytes.length),
    title,
    fileName,
    language: findLanguage(syntax ?? '') ?? PLAIN_TEXT,
    charset,
    size: bytes.length,
    isInMemory: true,
    bytes: async () => blob,
  };
}
