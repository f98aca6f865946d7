import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { endingOf, ListedPaste } from '../../share/listed-paste';
import { List, useList } from '../../ui/list';

/** The titles of the view-limited pastes that this page has listed. An account's are never stored. */
export const seenTitles = new Map<string, string | null>();

/** View-limited pastes that can no longer be read. The server keeps no title, so the id stands in. */
export function EndedPastes() {
  const list = useList<PasteMetadata>('/pastes', { ended: 'true' });
  return (
    <>
      <p className="text-muted">
        Pastes that had a view limit are listed here for 90 days, with when they were read. Titles
        are not kept, so a paste is named by the end of its link.
      </p>
      <List
        label="Used up or expired"
        list={list}
        empty="None of your pastes with a view limit has been used up or has expired."
      >
        {(paste) => (
          <li key={paste.id} className="flex px-4 pt-1.5 pb-3">
            <ListedPaste
              paste={{ ...paste, title: seenTitles.get(paste.id) ?? paste.id }}
              status={endingOf(paste)}
            />
          </li>
        )}
      </List>
    </>
  );
}
