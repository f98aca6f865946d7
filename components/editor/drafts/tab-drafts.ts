// Each tab has a draft of its own, so that two tabs never write over each other.
import { type Draft, type DraftSummary, listDrafts, readDraft } from './draft-store';

const NOTE = 'pastewell:draft';
const LOCK = 'pastewell:draft:';

/** Kept in sessionStorage, which belongs to one tab and outlives a reload. */
interface TabNote {
  id: string;
  /** Still true when a page loads if the tab was duplicated, or if the last page crashed. */
  open: boolean;
  /** The last keystrokes. A page that is closing cannot wait for IndexedDB. */
  unwritten?: Draft;
}

export function writeTabNote(note: TabNote): void {
  try {
    sessionStorage.setItem(NOTE, JSON.stringify(note));
  } catch {
    if (note.unwritten) writeTabNote({ id: note.id, open: note.open });
  }
}

function readTabNote(): TabNote | null {
  try {
    return JSON.parse(sessionStorage.getItem(NOTE) ?? 'null') as TabNote | null;
  } catch {
    return null;
  }
}

/** Tells other tabs that this draft is being worked on, until the returned function is called. */
export function holdDraft(id: string): () => void {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  navigator.locks?.request(LOCK + id, { mode: 'shared' }, () => released).catch(() => {});
  return release;
}

/** Null where there is no telling: pages on plain HTTP have no locks. */
async function heldDrafts(): Promise<Set<string> | null> {
  const locks = await navigator.locks?.query().catch(() => null);
  return locks ? new Set(locks.held?.map(({ name = '' }) => name.replace(LOCK, ''))) : null;
}

export interface FoundDrafts {
  /** What this tab held before. `id` is null when another tab goes on writing under it. */
  own: { id: string | null; draft: Draft } | null;
  /** Those that no other tab has open, newest first. */
  left: DraftSummary[];
}

export async function findDrafts(): Promise<FoundDrafts> {
  const note = readTabNote();
  const [all, held] = await Promise.all([listDrafts(Date.now()), heldDrafts()]);
  const left = all.filter(({ id }) => id === note?.id || !held?.has(id));
  const draft = note && (note.unwritten ?? (await readDraft(note.id)));
  if (!note || !draft) return { own: null, left };

  const isDuplicate = note.open && (held?.has(note.id) ?? true);
  return isDuplicate
    ? { own: { id: null, draft }, left: left.filter(({ id }) => id !== note.id) }
    : { own: { id: note.id, draft }, left };
}
