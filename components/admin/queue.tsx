'use client';

import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { countOf } from '@/lib/shared/units/count';
import { SECOND } from '@/lib/shared/units/duration';
import type { QueueItem } from '@/lib/shared/api/moderation-types';
import { fetchJson } from '../browser/api';
import { List, useList } from '../ui/list';
import { Facts, TextLink } from '../ui/text';
import { useNews } from '../ui/use-news';
import { Case } from './case/case';
import { reasonName } from './case/reports';
import { Inert } from './inert';
import { Keys } from './keys';
import { ScansBehind } from './overview/scans-behind';
import { PasteName, StateTag } from './paste-facts';
import { lookUpAddress } from './paste-id-in';
import { useChoice } from './use-choice';

const REFRESH_MS = 30 * SECOND;

function Row({
  item,
  isChosen,
  onChoose,
}: {
  item: QueueItem;
  isChosen: boolean;
  onChoose(): void;
}) {
  const { paste, openReports, reports } = item;
  return (
    <li className="overflow-hidden first:rounded-t-xl last:rounded-b-xl">
      <button
        type="button"
        aria-current={isChosen || undefined}
        onClick={onChoose}
        className="grid w-full cursor-pointer grid-cols-1 gap-1 border-l-3 border-transparent py-2.5 pr-3 pl-3 text-left -outline-offset-2 hover:bg-bar aria-[current]:border-accent aria-[current]:bg-accent-tint/50"
      >
        <span className="truncate font-medium">
          <PasteName paste={paste} />
        </span>
        <Facts as="span">
          {paste.state !== 'live' && <StateTag paste={paste} />}
          <span>{countOf(openReports, 'report')}</span>
          <span className="max-w-full truncate">
            <Inert>{[...new Set(reports.map(reasonName))].join(', ')}</Inert>
          </span>
        </Facts>
      </button>
    </li>
  );
}

export function Queue() {
  const list = useList<QueueItem>('/admin/queue');
  const { items, query } = list;
  const { news, tell } = useNews();
  const rows = useRef<HTMLDivElement>(null);
  const { chosen, at, hasLeft, choose, noteRuling } = useChoice(items);
  // The queue no longer says what has become of a paste that has left it.
  const { data: departed } = useQuery({
    queryKey: ['/admin/pastes', chosen?.paste.id],
    queryFn: ({ signal }) => fetchJson<QueueItem>(`/admin/pastes/${chosen?.paste.id}`, { signal }),
    enabled: hasLeft,
    gcTime: 0,
  });

  const { refetch } = query;
  useEffect(() => {
    const timer = setInterval(
      () => document.hidden || refetch({ cancelRefetch: false }),
      REFRESH_MS,
    );
    return () => clearInterval(timer);
  }, [refetch]);

  function step(by: number): void {
    const wanted = hasLeft && by > 0 ? at : at + by;
    const to = Math.max(0, Math.min(wanted, items.length - 1));
    const row = rows.current?.querySelectorAll<HTMLElement>('li > button')[to];
    row?.focus();
    row?.click();
    if (to === items.length - 1 && query.hasNextPage) {
      void query.fetchNextPage({ cancelRefetch: false });
    }
  }

  const keys = [
    { key: 'j', label: 'Next paste', does: () => step(1) },
    { key: 'k', label: 'Previous paste', does: () => step(-1) },
    { key: '/', label: 'Look up a paste', does: () => location.assign(lookUpAddress('')) },
  ];

  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <h1 className="text-xl font-semibold">Queue</h1>
        <Keys more={keys} />
      </div>
      <ScansBehind />
      {news}
      {hasLeft && (
        <p role="status" className="rounded-md bg-warning-tint px-3 py-2 text-warning">
          The paste that you have open has left the queue. Someone else may have dealt with it, so
          see its timeline before you act.
        </p>
      )}
      <div
        className={`grid grid-cols-1 items-start gap-5 ${chosen ? 'md:grid-cols-[18rem_minmax(0,1fr)]' : ''}`}
      >
        <div
          ref={rows}
          className="max-h-56 overflow-y-auto md:sticky md:top-4 md:max-h-[calc(100dvh-12rem)]"
        >
          <List
            label="Queue"
            list={list}
            empty="Nothing is waiting. Reports and scan findings arrive here."
          >
            {(item) => (
              <Row
                key={item.paste.id}
                item={item}
                isChosen={item === chosen}
                onChoose={() => choose({ item, at: items.indexOf(item) })}
              />
            )}
          </List>
        </div>
        {/* The key closes any open dialog, so that it can never come to mean another paste. */}
        {chosen && (
          <Case
            key={chosen.paste.id}
            item={(hasLeft && departed) || chosen}
            tell={(text) => {
              noteRuling(chosen.paste.id);
              tell(
                <>
                  {text} <TextLink href={lookUpAddress(chosen.paste.id)}>See its timeline</TextLink>
                </>,
              );
            }}
          >
            <p>
              <TextLink href={lookUpAddress(chosen.paste.id)}>
                Timeline and earlier reports
              </TextLink>
            </p>
          </Case>
        )}
      </div>
    </>
  );
}
