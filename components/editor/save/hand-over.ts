import type { CreatedPaste } from '@/lib/shared/api-types';
import { formatFragment } from '@/lib/shared/fragment';
import { copyText } from '../../browser/copy-text';
import { noteJustMade, rememberPaste } from '../../browser/my-pastes';
import type { SharedPaste } from '../../share/share-page';
import { isProtected, type Options, toTitle } from '../options';

/** A browser that asks before it lets a page copy must not hold up the link. */
const COPY_WAIT_MS = 1000;

function copyPromptly(link: string): Promise<boolean> {
  const late = new Promise<boolean>((resolve) => setTimeout(resolve, COPY_WAIT_MS, false));
  return Promise.race([copyText(link), late]);
}

/** Remembers a new paste and copies its link. */
export async function receivePaste(
  { id, url, deleteToken, expiresAt }: CreatedPaste,
  options: Options,
  key: string | null,
): Promise<SharedPaste> {
  const paste = {
    id,
    deleteToken,
    expiresAt,
    title: isProtected(options) ? null : toTitle(options.title) || null,
    createdAt: new Date().toISOString(),
    burn: options.burn,
    passwordProtected: options.password !== '',
    encrypted: options.encrypted,
  };
  const remembered = rememberPaste(paste);
  const link = url + formatFragment({ key });
  return { paste, link, remembered, linkCopied: await copyPromptly(link) };
}

/** Not one that would ask for its password or be burned, nor one whose token is shown only once. */
export function canOpen({ paste, remembered }: SharedPaste): boolean {
  return remembered && !paste.burn && !paste.passwordProtected;
}

/** Stays on this origin, whose storage holds the token, even if the site goes by another name. */
export function openPaste({ paste, link, linkCopied }: SharedPaste): void {
  noteJustMade({ id: paste.id, linkCopied });
  // Going back must give a new editor, not the one that the browser froze while it was saving.
  window.addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  const { pathname, hash } = new URL(link);
  location.assign(new URL(pathname + hash, location.origin));
}
