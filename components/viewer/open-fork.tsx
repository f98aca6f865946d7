import type { ReactNode } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { expiryLike } from '@/lib/shared/paste/expiry-choices';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { unreachable } from '../browser/api';
import { fetchAuthor } from '../editor/fetch-author';
import { isFrontPageEntry } from '../editor/history-entry';
import type { Content } from './content';

interface ForkRequest {
  paste: PasteMetadata;
  content: Content;
  syntax: string;
  settings: SiteSettings;
  /** Puts a page in the viewer's place. Null brings the viewer back. */
  show(page: ReactNode): void;
}

let followFork = () => false;

/** Forward can reach a fork from before a reload, or its share page. The front page has those. */
function followHistory(): void {
  if (!followFork() && isFrontPageEntry()) location.reload();
}

if (typeof window !== 'undefined') {
  addEventListener('popstate', followHistory);
  // Forward may have come before this script.
  followHistory();
}

/** Resolves only once every byte is there, so a fork can never be of part of a paste. */
export async function openFork(request: ForkRequest): Promise<void> {
  const { paste, content, syntax, settings, show } = request;
  const [editor, blob, author] = await Promise.all([
    import('../editor/fork/start-fork').catch(() => Promise.reject(unreachable())),
    content.bytes(),
    fetchAuthor(),
  ]);
  const source = {
    id: paste.id,
    bytes: new Uint8Array(await blob.arrayBuffer()),
    charset: content.charset,
    title: content.title,
    syntax,
    life: expiryLike(paste),
    encrypted: paste.encrypted,
    wasProtected: !allowedFor(paste).openedByLink,
    wasPrivate: paste.visibility === 'private',
    isOnlyCopy: paste.burn,
  };
  followFork = editor.followFork;
  editor.startFork({ source, site: settings, author, show });
}
