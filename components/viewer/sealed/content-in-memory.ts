import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { OpenedPaste } from '@/lib/shared/encryption/encryption';
import { firstLines, PREVIEW_BYTES } from '@/lib/shared/pages/first-lines';
import { isFile } from '@/lib/shared/pages/paste-view';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { decodeText } from '../../browser/decode-text';
import type { Content, FileContent } from '../content';
import { fileInMemory } from '../file/file-content';

export interface InMemory extends Pick<
  PasteMetadata,
  'title' | 'syntax' | 'charset' | 'imageType'
> {
  fileName?: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export function inMemory(known: InMemory): Content | FileContent {
  const { bytes, charset } = known;
  return charset === null || isFile({ charset, size: bytes.length })
    ? fileInMemory(bytes, known)
    : textInMemory({ ...known, charset });
}

/** The syntax may have come from inside an envelope, and so be anything. */
function textInMemory(opened: OpenedPaste): Content {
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
    rawUrl: null,
    bytes: async () => blob,
  };
}
