import type { CreatedPaste } from '@/lib/shared/api/api-types';
import type { ForkSource, SiteSettings } from '@/lib/shared/pages/editor-settings';
import { allowedFor } from '@/lib/shared/paste/audience';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { readersOf } from '@/lib/shared/paste/readers';
import { requireViews } from '@/lib/shared/paste/typed-views';
import { ownsPaste } from '../../browser/api';
import { noteJustMade, rememberPaste } from '../../browser/my-pastes';
import { dropCachedCopies } from '../../share/delete-paste';
import type { SharedPaste } from '../../share/share-page';
import { allowedBy, type Options, toTitle } from '../options';
import type { PendingCopy } from './pending-copy';

/** What a save knows of its paste, beside the server's reply. */
export interface Saved {
  options: Options;
  key: string | null;
  size: number;
  /** The account that it was saved for. */
  username: string | null;
  copy: PendingCopy;
  fork?: ForkSource;
}

/** Copies a new paste's link, and remembers the paste unless an account has it. */
export async function receivePaste(
  { id, url, deleteToken, expiresAt }: CreatedPaste,
  { options, key, username, copy, fork }: Saved,
  { anonymousReads }: SiteSettings,
): Promise<SharedPaste> {
  const link = url + formatFragment({ key });
  const copying = copy.finish(link);
  // Another tab may have signed out during the save, and then the token is all there is.
  const owned = username !== null && (await ownsPaste(id));
  const editing = fork?.editing;
  // Its author opens an older link next, to see that it leads here.
  if (editing)
    await Promise.all([...new Set([editing.firstId, editing.latestId])].map(dropCachedCopies));
  const hasTitle = !editing && allowedBy(options).draftable;
  const paste = {
    id,
    deleteToken,
    expiresAt,
    title: hasTitle ? toTitle(options.title) || null : null,
    createdAt: new Date().toISOString(),
    burn: options.burn,
    maxViews: options.burn ? requireViews(options.maxViews) : undefined,
    passwordProtected: options.password !== '',
    encrypted: options.encrypted,
    owned,
    firstId: editing?.firstId,
  };
  const remembered = !owned && rememberPaste(paste);
  const readers = readersOf(options.visibility, anonymousReads, username !== null);
  const owner = owned ? username : null;
  return { paste, link, ...readers, remembered, owner, linkCopied: await copying };
}

/** Not one that would ask for a password or an account, use a view, or hide its only token. */
export function canOpen({ paste, remembered, isLockedOut }: SharedPaste): boolean {
  const { opensFreely } = allowedFor({ ...paste, visibility: 'unlisted' });
  return opensFreely && !isLockedOut && (paste.owned || remembered);
}

/** Stays on this origin, whose storage holds the token, even if the site goes by another name. */
export function goToPaste(
  { paste, link, linkCopied }: SharedPaste,
  how: 'assign' | 'replace',
): void {
  noteJustMade({ id: paste.id, linkCopied });
  // Going back must give a new editor, not the one that the browser froze while it was saving.
  window.addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  const { pathname, hash } = new URL(link);
  location[how](new URL(pathname + hash, location.origin));
}
