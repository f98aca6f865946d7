import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { OwnRequest, RequestList } from '@/lib/shared/api/requests';
import { MAX_PASTES_PER_CALL } from '@/lib/shared/limits';
import { SECOND } from '@/lib/shared/units/duration';
import { fetchJson, withQuery } from '../../../browser/api';

const POLL_MS = 20 * SECOND;

export const isOpen = ({ state }: OwnRequest) => state === 'open';

/** An account keeps few enough to load them all, and a received paste may name any of them. */
async function fetchAll(signal: AbortSignal, cursor = ''): Promise<OwnRequest[]> {
  const path = withQuery('/requests', { limit: String(MAX_PASTES_PER_CALL), cursor });
  const { items, nextCursor } = await fetchJson<RequestList>(path, { signal });
  return nextCursor ? [...items, ...(await fetchAll(signal, nextCursor))] : items;
}

/** The account's request links. While one is open and the page is in view, they are polled. */
export function useRequests() {
  return useQuery({
    queryKey: ['/requests'],
    queryFn: ({ signal }) => fetchAll(signal),
    refetchInterval: ({ state }) => state.data?.some(isOpen) === true && POLL_MS,
  });
}

export type RequestsQuery = ReturnType<typeof useRequests>;

/** Calls back with the number of pastes that have arrived since the links were last loaded. */
export function useArrivals(links: OwnRequest[] | undefined, onArrival: (count: number) => void) {
  const before = useRef(links);
  const tell = useEffectEvent(onArrival);
  useEffect(() => {
    const known = before.current && new Map(before.current.map(({ id, uses }) => [id, uses]));
    before.current = links;
    if (!known || !links) return;
    const count = links.reduce((sum, { id, uses }) => sum + uses - (known.get(id) ?? 0), 0);
    if (count > 0) tell(count);
  }, [links]);
}
