'use client';

import type { PasteList } from '@/lib/shared/api/api-types';
import { CopyLinkButton } from '../share/copy-link-button';
import { ListedPaste } from '../share/listed-paste';
import { List, useList } from '../ui/list';

export function PublicPastes({ username, first }: { username: string; first: PasteList }) {
  const list = useList(`/users/${username}/pastes`, { preview: 'true' }, first);
  return (
    <>
      <h1 className="text-xl font-semibold wrap-anywhere">Public pastes by {username}</h1>
      {first.items.some(({ accountRequired }) => accountRequired) && (
        <p className="-mt-4 text-muted">Only members of this site can see them.</p>
      )}
      <List label="Pastes" list={list} empty="There are no public pastes here yet.">
        {(paste) => (
          <li key={paste.id} className="flex px-4 pt-1.5 pb-3">
            <ListedPaste paste={paste} showsVisibility={false}>
              <CopyLinkButton paste={paste} />
            </ListedPaste>
          </li>
        )}
      </List>
    </>
  );
}
