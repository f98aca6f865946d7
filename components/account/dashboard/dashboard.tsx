'use client';

import { TextLink } from '../../ui/text';
import { useNews } from '../../ui/use-news';
import { Claim } from './claim';
import { FilterBar, type Filters, useFilters } from './filters';
import { OwnPastes } from './own-pastes';
import { Storage } from './storage';
import { Takedowns } from './takedowns';
import { UnfinishedUploads } from './unfinished-uploads';

export function Dashboard({ username, filters }: { username: string; filters: Filters }) {
  const { typed, setTyped, applied } = useFilters(filters);
  const { news, tell } = useNews();
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-4">
        <div className="min-w-0">
          <h1 className="text-xl font-semibold">My pastes</h1>
          <p className="mt-1 text-muted">
            Public ones are also on <TextLink href={`/u/${username}`}>your public page</TextLink>.
          </p>
        </div>
        <Storage />
      </div>
      <Claim tell={tell} />
      <Takedowns />
      <UnfinishedUploads tell={tell} />
      <FilterBar value={typed} onChange={setTyped} />
      {news}
      <OwnPastes filters={applied} tell={tell} />
    </>
  );
}
