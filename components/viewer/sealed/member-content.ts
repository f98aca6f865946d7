import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { FirstLines } from '@/lib/shared/pages/first-lines';
import { type Content, contentOfPage } from '../content';
import { readPaste, signedLinkOf } from './read-paste';

const AS_MEMBER = { password: null, key: null };

/** A text whose page was made for someone signed in. It has no raw link, so the API gives the rest. */
export function memberContent(paste: PasteMetadata, start: FirstLines): Content {
  let whole: Blob | undefined;
  return {
    ...contentOfPage(paste, start),
    fileName: paste.fileName,
    rawUrl: null,
    signedLink: () => signedLinkOf(paste, AS_MEMBER),
    bytes: async () => (whole ??= new Blob([(await readPaste(paste, AS_MEMBER)).bytes])),
  };
}
