// Each tab has a draft of its own, so that two tabs never write over each other.
import { guarded } from '../../browser/guarded';
import {
  type Draft,
  type DraftSummary,
  eraseDraft,
  isFor,
  listDrafts,
  readDraft,
} from './draft-store';
import { heldDrafts } from './held-drafts';

/** A fork or a preset has a note of its own, and leaves that of the tab's new paste alone. */
const noteKey = (scope?: string) => `pastewell:draft${scope ? `:${scope}` : ''}`;

/** Kept in sessionStorage, which belongs to one tab and outlives a reload. */
interface TabNote {
  id: string;
  /** Still true when a page loads if the tab was duplicated, or if the last page crashed. */
  open: boolean;
  /** The last keystrokes. A page that is closing cannot wait for IndexedDB. */
  unwritten?: Draft;
}

export function writeTabNote(note: TabNote, scope?: string): void {
  try {
    sessionStorage.setItem(noteKey(scope), JSON.stringify(note));
  } catch {
    if (note.unwritten) writeTabNote({ id: note.id, open: note.open }, scope);
  }
}

function readTabNote(scope?: string): TabNote | null {
  return guarded(() => JSON.parse(sessionStorage.getItem(noteKey(scope)) ?? 'null'), null);
}

export interface FoundDrafts {
  /** What this tab held before. `id` is null when another tab goes on writing under it. */
  own: { id: string | null; draft: Draft } | null;
  /** Those that no other tab has open, newest first. */
  left: DraftSummary[];
}

export async function findDrafts(username: string | null, scope?: string): Promise<FoundDrafts> {
  const note = readTabNote(scope);
  const all = await listDrafts(username, Date.now());
  if (all.length === 0 && !note?.unwritten) return { own: null, left: [] };
  const held = await heldDrafts();
  const left = all.filter(({ id }) => id === note?.id || !held.ids.has(id));
  const draft = note && (note.unwritten ?? (await readDraft(note.id)));
  if (!note || !draft || !isFor(username, draft)) return { own: null, left };

  const isDuplicate = note.open && (held.ids.has(note.id) || !held.isComplete);
  return isDuplicate
    ? { own: { id: null, draft }, left: left.filter(({ id }) => id !== note.id) }
    : { own: { id: note.id, draft }, left };
}

/** Another tab may have restored it since it was offered. */
export async function discardUnlessHeld(id: string): Promise<void> {
  if (!(await heldDrafts()).ids.has(id)) await eraseDraft(id);
}
