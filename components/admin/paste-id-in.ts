import { isPasteId } from '@/lib/shared/paste/paste-id';

const BEFORE_ID = /^(?:[a-z]+:\/\/)?[^/]*\/(?:raw\/|signed\/|documents\/|api\/v1\/pastes\/)?/i;

/** The id in any link to a paste. Nothing else is kept of it, and least of all its key. */
export function pasteIdIn(typed: string): string | null {
  const [address = ''] = typed
    .trim()
    .replace(/^[<("']+/, '')
    .split(/[#?\s>)"']|%23/, 1);
  const [id = ''] = address.replace(BEFORE_ID, '').split(/[./]/, 1);
  return isPasteId(id) ? id : null;
}

export function lookUpAddress(id: string): string {
  return `/admin/paste#${id}`;
}
