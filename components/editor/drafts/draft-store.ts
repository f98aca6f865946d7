// Drafts are in IndexedDB, since the other stores hold about 5 MB and block the page.
import { createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';
import { DAY } from '@/lib/shared/units/duration';
import type { Options } from '../options';
import type { EncodedText } from '../text/origin';

const DRAFT_LIFE_MS = 7 * DAY;
const SUMMARY = 'summary:';
const BODY = 'body:';

interface Owned {
  /** The account that was signed in. Anyone at this browser may be offered a draft with none. */
  owner?: string | null;
}

export function isFor(username: string | null, { owner = null }: Owned): boolean {
  return owner === null || owner === username;
}

/** The bytes of a file that has not been edited, or else the text. */
export type DraftText = EncodedText | string;

export interface DraftFile {
  name: string;
  syntax: string;
  contents: DraftText | { bytes: Uint8Array<ArrayBuffer>; charset: null };
}

export interface Draft extends Owned {
  contents: DraftText | DraftFile[];
  options: Pick<Options, 'title' | 'syntax' | 'expires' | 'visibility'>;
}

/** Stored apart from the draft, so that listing them reads no large text. */
export interface DraftSummary extends Owned {
  id: string;
  label: string;
  savedAt: number;
}

const store = createStore('pastewell', 'drafts');

export async function writeDraft(summary: DraftSummary, draft: Draft): Promise<void> {
  await setMany(
    [
      [SUMMARY + summary.id, summary],
      [BODY + summary.id, draft],
    ],
    store,
  );
}

/** Where storage is switched off there is no draft to read, erase or list, which is no fault. */
async function orElse<T>(fallback: T, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch {
    return fallback;
  }
}

export function readDraft(id: string): Promise<Draft | undefined> {
  return orElse(undefined, () => get<Draft>(BODY + id, store));
}

export function eraseDraft(id: string): Promise<void> {
  return orElse(undefined, () => delMany([SUMMARY + id, BODY + id], store));
}

/** Newest first. Those left for a week, or by an account that has signed out, are erased on the way. */
export function listDrafts(username: string | null, now: number): Promise<DraftSummary[]> {
  return orElse([], async () => {
    const names = (await keys<string>(store)).filter((name) => name.startsWith(SUMMARY));
    const found = await getMany<DraftSummary | undefined>(names, store);
    const all = found.filter((summary) => summary !== undefined);
    const stays = (draft: DraftSummary) =>
      isFor(username, draft) && now - draft.savedAt <= DRAFT_LIFE_MS;
    await Promise.all(all.filter((draft) => !stays(draft)).map(({ id }) => eraseDraft(id)));
    return all.filter(stays).sort((a, b) => b.savedAt - a.savedAt);
  });
}
