'use client';

import { useState } from 'react';
import { countOf } from '@/lib/shared/units/count';
import { TextLink } from '../../ui/text';
import { useNews } from '../../ui/use-news';
import { useRefresh } from '../use-account';
import { Claim } from './claim';
import { EndedPastes } from './ended-pastes';
import { type Filters, tabOf } from './filter-values';
import { FilterBar, useFilters } from './filters';
import { OwnPastes } from './own-pastes';
import { RequestLinks } from './requests/request-links';
import { useArrivals, useRequests } from './requests/use-requests';
import { Storage } from './storage';
import { Tabs } from './tabs';
import { Takedowns } from './takedowns';
import { UnfinishedUploads } from './unfinished-uploads';

interface DashboardProps {
  username: string;
  filters: Filters;
  site: { anonymousReads: boolean; searchesText: boolean; maxPasteBytes: number };
}

export function Dashboard({ username, filters, site }: DashboardProps) {
  const { typed, setTyped, applied } = useFilters(filters);
  const { news, tell } = useNews();
  const requests = useRequests();
  const refresh = useRefresh('/pastes', '/account');
  const [arrived, setArrived] = useState(0);
  const [tab, links] = [tabOf(applied), requests.data ?? []];

  useArrivals(requests.data, (count) => {
    setArrived(arrived + count);
    void refresh();
  });

  function changeTab(chosen: Filters): void {
    if ([applied, chosen].map(tabOf).includes('inbox')) setArrived(0);
    setTyped(chosen);
  }

  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-4">
        <div className="min-w-0">
          <h1 className="text-xl font-semibold">My pastes</h1>
          <p className="mt-1 text-muted">
            Public ones are also on <TextLink href={`/u/${username}`}>your public page</TextLink>
            {site.anonymousReads ? '.' : ', which only members can open.'}
          </p>
        </div>
        <Storage />
      </div>
      <Claim tell={tell} />
      <Takedowns />
      <UnfinishedUploads tell={tell} />
      <Tabs value={applied} arrived={arrived} onChange={changeTab} />
      {/* Unlike the news, it must not take the focus from what the user is doing. */}
      <p role="status" className="sr-only">
        {arrived > 0 && `${countOf(arrived, 'new paste')} in your inbox.`}
      </p>
      {tab === 'inbox' && (
        <>
          <RequestLinks query={requests} maxPasteBytes={site.maxPasteBytes} tell={tell} />
          <h2 className="-mb-2 text-base font-semibold">Received</h2>
        </>
      )}
      {tab !== 'ended' && (
        <FilterBar
          value={typed}
          links={links}
          searchesText={site.searchesText}
          onChange={setTyped}
        />
      )}
      {news}
      {tab === 'ended' ? (
        <EndedPastes />
      ) : (
        <OwnPastes filters={applied} links={links} searchesText={site.searchesText} tell={tell} />
      )}
    </>
  );
}
