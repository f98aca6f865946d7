'use client';

import type { PasteList } from '@/lib/shared/api/api-types';
import { List, useList } from '../ui/list';
import { PasteSummary } from './paste-summary';

export function PublicPastes({ username, first }: { username: string; first: PasteList }) {
  const list = useList(`/users/${username}/pastes`, {}, first);
  return (
    <>
      <h1 className="text-xl font-semibold wrap-anywhere">Public pastes by {username}</h1>
      <List label="Pastes" list={list} empty="There are no public pastes here yet.">
        {(paste) => (
          <li key={paste.id} className="flex px-4 py-3">
            <PasteSummary paste={paste} />
          </li>
        )}
      </List>
    </>
  );
}
