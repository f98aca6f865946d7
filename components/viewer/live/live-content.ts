import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { type Content, contentOfPage } from '../content';

/** A live paste as it starts out. `LiveBar` then keeps replacing it with a longer one. */
export function liveContent(paste: PasteMetadata, preview = ''): Content {
  return {
    ...contentOfPage(paste, { preview, complete: false }),
    fileName: paste.fileName,
    isLive: true,
    rawUrl: allowedFor(paste).openedByLink ? `/api/v1/streams/${paste.id}` : null,
    bytes: () => Promise.reject(new Error('The paste is still loading. Try again in a moment.')),
  };
}
