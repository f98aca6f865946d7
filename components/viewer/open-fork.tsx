import type { ReactNode } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { unreachable } from '../browser/unreachable';
import { isFrontPageEntry } from '../editor/history-entry';
import type { Content, Several } from './content';

export interface ForkRequest {
  paste: PasteMetadata;
  content: Content | Several;
  /** Of a single text, as the reader has set it. */
  syntax?: string;
  isEdit: boolean;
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

/** Opens the editor on a paste, to fork it or to make its next version. */
export async function openFork(request: ForkRequest): Promise<void> {
  const editor = await import('./fork-paste').catch(() => Promise.reject(unreachable()));
  followFork = editor.followFork;
  await editor.forkPaste(request);
}
