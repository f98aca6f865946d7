import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';

/** An encrypted paste's title never passed the server's checks, and any may hide its extension. */
export function shownTitle(title: string | null): string {
  const characters = [...(title ?? '').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')];
  return characters.slice(0, MAX_TITLE_CHARACTERS).join('').trim() || 'Untitled paste';
}
