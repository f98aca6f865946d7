// The pastes made in this browser, with their delete tokens. Each has its own storage key, so two
// tabs saving at once lose neither.
import { guarded } from './guarded';

const PREFIX = 'pastewell:paste:';
const JUST_MADE = 'pastewell:just-made';

export interface MyPaste {
  id: string;
  deleteToken: string;
  /** Null too for a password, burn or encrypted paste. An encryption key is never kept. */
  title: string | null;
  createdAt: string;
  expiresAt: string | null;
  /** It has a view limit. */
  burn: boolean;
  /** Left out by the releases whose only limit was one view. */
  maxViews?: number;
  passwordProtected: boolean;
  encrypted: boolean;
  /** Made while signed in. The account then lists it, and the browser does not keep it. */
  owned?: boolean;
  /** Set on a later version, which is listed under the first. */
  firstId?: string;
}

/** False when the browser would not keep it, and the token must be shown instead. */
export function rememberPaste(paste: MyPaste): boolean {
  return guarded(() => {
    localStorage.setItem(PREFIX + paste.id, JSON.stringify(paste));
    return true;
  }, false);
}

export function forgetPaste(id: string): void {
  guarded(() => localStorage.removeItem(PREFIX + id), undefined);
}

export function findMyPaste(id: string): MyPaste | null {
  return guarded(() => {
    const paste = JSON.parse(localStorage.getItem(PREFIX + id) ?? 'null') as MyPaste | null;
    return paste?.id === id && typeof paste.deleteToken === 'string' ? paste : null;
  }, null);
}

/** The token of the first version serves for all, wherever the others were made. */
export function tokenOf({ id, firstId = id }: { id: string; firstId?: string }) {
  return (findMyPaste(id) ?? findMyPaste(firstId))?.deleteToken;
}

/** Newest first. Those that have expired, and versions of a forgotten paste, are dropped on the way. */
export function listMyPastes(now: number): MyPaste[] {
  const keys = guarded(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const pastes = keys.flatMap((key) => findMyPaste(key.slice(PREFIX.length)) ?? []);
  const expired = ({ expiresAt }: MyPaste) => expiresAt !== null && Date.parse(expiresAt) <= now;
  const isLeftOver = ({ firstId }: MyPaste) => firstId !== undefined && !findMyPaste(firstId);
  for (const paste of pastes) if (expired(paste) || isLeftOver(paste)) forgetPaste(paste.id);
  return pastes
    .filter((paste) => !expired(paste) && paste.firstId === undefined)
    .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
}

export interface JustMade {
  id: string;
  linkCopied: boolean;
}

/** Left by the editor for the viewer that it is about to open, which then offers the link. */
export function noteJustMade(note: JustMade): void {
  guarded(() => sessionStorage.setItem(JUST_MADE, JSON.stringify(note)), undefined);
}

export function takeJustMade(id: string): JustMade | null {
  return guarded(() => {
    const note = JSON.parse(sessionStorage.getItem(JUST_MADE) ?? 'null') as JustMade | null;
    sessionStorage.removeItem(JUST_MADE);
    return note?.id === id ? note : null;
  }, null);
}
