'use client';

import { useEffect, useMemo } from 'react';
import type { FrontPageData } from '@/lib/shared/pages/page-data';
import { noteSignedIn } from '../browser/session-hint';
import { useHydrated } from '../browser/use-browser-fact';
import { SharedAgain, HiddenLink } from '../share/shared-again';
import { isFor, listDrafts } from './drafts/draft-store';
import { EditAndShare } from './edit-and-share';
import { type EditorEntry, isFrontPageEntry, readEntry } from './history-entry';

const NO_BYTES = new Uint8Array();

// Added before Next's router listens, which would load the page too, in the middle of a render.
if (typeof window !== 'undefined') {
  addEventListener('popstate', (event) => {
    if (isFrontPageEntry()) return;
    event.stopImmediatePropagation();
    location.reload();
  });
}

/** The front page: a new paste, or the fork or share page that this tab was showing before a reload. */
export function Editor({ settings, formKey }: FrontPageData) {
  const { siteName, username } = settings;
  const isHydrated = useHydrated();
  const { shared, fork } = useMemo<EditorEntry>(
    () => (isHydrated ? readEntry() : {}),
    [isHydrated],
  );

  useEffect(() => {
    noteSignedIn(username !== null);
    // Signing out leads here, and listing drafts erases those of the account that left.
    void listDrafts(username, Date.now());
  }, [username]);

  if (shared && !isFor(username, shared)) return <HiddenLink siteName={siteName} />;
  if (shared) return <SharedAgain siteName={siteName} {...shared} />;
  if (!fork?.source) return <EditAndShare settings={settings} formKey={formKey} />;
  const source = { ...fork.source, bytes: NO_BYTES };
  return (
    <EditAndShare
      key={fork.id}
      settings={settings}
      fork={{ entry: fork, source, isReloaded: true }}
    />
  );
}
