// Swaps a paste's viewer and its fork as the tab goes Back and Forward.
import type { ReactNode } from 'react';
import {
  type Author,
  editorSettings,
  type ForkSource,
  type SiteSettings,
} from '@/lib/shared/pages/editor-settings';
import { noteSignedIn } from '../../browser/session-hint';
import { isFor } from '../drafts/draft-store';
import { EditAndShare } from '../edit-and-share';
import { fetchAuthor } from '../fetch-author';
import { type ForkEntry, pushFork, readEntry } from '../history-entry';
import { wasPlain } from '../options';
import { randomId } from '../random-id';
import type { ForkEdits } from './fork';

interface ForkStart {
  source: ForkSource;
  site: SiteSettings;
  author: Author | null;
  /** Puts a page in the viewer's place. Null brings the viewer back. */
  show(page: ReactNode): void;
}

/** A page shows one paste, so it has one fork. Its edits wait here while the viewer is shown. */
let last: (ForkStart & { entry: ForkEntry }) | null = null;
let edits: ForkEdits | null = null;

const isCurrent = ({ id }: ForkEntry) => readEntry().fork?.id === id;

function showEditor({ entry, source, site, author, show }: ForkStart & { entry: ForkEntry }): void {
  const settings = editorSettings(site, author);
  noteSignedIn(author !== null);
  if (edits && !isFor(settings.username, edits)) edits = null;
  const onEdits = (changed: ForkEdits | null) => void (edits = changed);
  show(<EditAndShare settings={settings} fork={{ entry, source, edits, onEdits, show }} />);
}

function askBeforeLosingEdits(event: BeforeUnloadEvent): void {
  if (edits && !edits.hasDraft) event.preventDefault();
}

/** Adds the fork's history entry, and shows its editor, with any edits that Back left. */
export function startFork(start: ForkStart): void {
  const { bytes: _, files: _files, ...source } = start.source;
  const entry = {
    id: last?.entry.id ?? randomId(),
    address: location.pathname + location.search + location.hash,
    source: wasPlain(start.source) ? source : null,
  };
  last = { ...start, entry };
  pushFork(entry);
  addEventListener('beforeunload', askBeforeLosingEdits);
  showEditor(last);
}

/** Call it after Back or Forward. True if the entry is the fork's, and its editor is on its way. */
export function followFork(): boolean {
  if (!last) return false;
  const fork = last;
  if (!isCurrent(fork.entry)) {
    fork.show(null);
    return false;
  }
  // Offline, the edits are still worth showing.
  void fetchAuthor()
    .catch(() => fork.author)
    .then((author) => isCurrent(fork.entry) && showEditor({ ...fork, author }));
  return true;
}
