// What the editor keeps in the tab's history entry. It lasts through a reload and Back, as the
// fragment of a link does, but is never sent, listed in the browser's history, or seen by another tab.
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { guarded } from '../browser/guarded';
import type { SharedPaste } from '../share/share-page';

export interface ForkEntry {
  /** Also the id of its draft. */
  id: string;
  /** Of the original paste, which is the entry before this one. */
  address: string;
  /** Null where the fork may have no draft, and so nothing to come back to. */
  source: Omit<ForkSource, 'bytes' | 'files'> | null;
}

export interface EditorEntry {
  fork?: ForkEntry;
  shared?: SharedPaste;
}

/**
 * An open text's page has no Cross-Origin-Opener-Policy, and the front page has. Chromium drops an
 * entry's state when a reload goes from one to the other, so such a fork has a copy in sessionStorage.
 */
const copyKey = () => `pastewell:entry${location.hash}`;

export function readEntry(): EditorEntry {
  const { fork, shared } = (history.state as EditorEntry | null) ?? {};
  if (fork || shared) return { fork, shared };
  return guarded(() => JSON.parse(sessionStorage.getItem(copyKey()) ?? '{}'), {});
}

function writeEntry({ fork, shared }: EditorEntry, address: string, needsCopy: boolean): void {
  history.replaceState({ ...history.state, fork, shared }, '', address);
  if (needsCopy)
    guarded(() => sessionStorage.setItem(copyKey(), JSON.stringify({ fork, shared })), undefined);
}

export function pushFork(fork: ForkEntry): void {
  if (readEntry().fork?.id !== fork.id) history.pushState({ ...history.state, fork }, '');
}

/** A fork's address is where a reload should lead: to its draft if it has one, or else to the original. */
export function addressFork(fork: ForkEntry, hasDraft: boolean): void {
  if (readEntry().fork?.id === fork.id)
    writeEntry({ fork }, hasDraft ? `/#fork=${fork.id}` : fork.address, hasDraft);
}

/** The fragment makes a link to `/` a new entry, which is a new editor. */
export function keepShared(saved: SharedPaste, fork?: ForkEntry): void {
  // An owner needs no token, and it would still work after they had signed out.
  const paste = saved.paste.owned ? { ...saved.paste, deleteToken: '' } : saved.paste;
  const shared = { ...saved, paste, linkCopied: false };
  writeEntry({ shared }, fork ? `/#saved=${fork.id}` : '/#saved', Boolean(fork?.source));
}

/** Entries that a script has added share one document, so Back and Forward load nothing by themselves. */
export const isFrontPageEntry = () => location.pathname === '/';
