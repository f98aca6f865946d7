import { isPasteId } from '@/lib/shared/paste/paste-id';

const BEFORE_ID = /^(?:[a-z]+:\/\/)?[^/]*\/(?:raw\/|signed\/|documents\/|api\/v1\/pastes\/)?/i;

export const MAX_LINK_CHARACTERS = 2000;

/** Brackets, quotes and the punctuation of a sentence, which no link to a paste has before its id ends. */
const AROUND_LINK = /[^\w.:/%#?=&@+~-]+/;

function idOf(link: string): string | null {
  const [address = ''] = link.split(/[#?]|%23/, 1);
  const [id = ''] = address.replace(BEFORE_ID, '').split(/[./:%]/, 1);
  const bare = id.replace(/^_+|_+$/g, '');
  return isPasteId(bare) ? bare : null;
}

/** The id in any link to a paste. Nothing else is kept of it, and least of all its key. */
export function pasteIdIn(typed: string): string | null {
  const words = typed
    // The brackets of an IPv6 host are part of the link.
    .replace(/\/\/\[[\da-f:.]+\]/gi, '//host')
    .replace(/https?:\/\//gi, ' $&')
    .split(AROUND_LINK);
  // Any word of eight letters looks like an id, so where there is a link, only links are read.
  const links = words.filter((word) => word.includes('/'));
  return (links.length > 0 ? links : words).map(idOf).find(Boolean) ?? null;
}

export function lookUpAddress(id: string): string {
  return `/admin/paste#${id}`;
}
