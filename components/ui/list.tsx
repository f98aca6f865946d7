import { useInfiniteQuery, type UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from './button';
import { fetchJson, withQuery } from '../browser/api';
import { Failure } from './failure';

export function Placeholder({ children }: { children: ReactNode }) {
  return (
    <p
      role="status"
      className="rounded-xl border border-dashed border-line px-5 py-10 text-center text-muted"
    >
      {children}
    </p>
  );
}

function Retry({ error, onRetry }: { error: Error; onRetry(): unknown }) {
  return (
    <div className="grid justify-items-start gap-2">
      <Failure error={error} />
      <Button onClick={onRetry}>Try again</Button>
    </div>
  );
}

/** Stands in for what a query has not brought yet. */
export function Waiting({ query }: { query: UseQueryResult }) {
  if (!query.error) return <Placeholder>Loading…</Placeholder>;
  return <Retry error={query.error} onRetry={() => query.refetch()} />;
}

export interface Page<Item> {
  items: Item[];
  nextCursor?: string | null;
  /** On the first page: something to know of the whole list, even an empty one. */
  note?: string;
}

/** `first` is the first page, when that came with the HTML. */
export function usePages<Item>(
  queryKey: unknown[],
  load: (cursor: string, signal: AbortSignal) => Promise<Page<Item>>,
  first?: Page<Item>,
) {
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => load(pageParam, signal),
    initialPageParam: '',
    ...(first && { initialData: { pages: [first], pageParams: [''] }, refetchOnMount: false }),
    getNextPageParam: (page) => page.nextCursor,
  });
  return { query, items: query.data?.pages.flatMap((page) => page.items) ?? [] };
}

/** Any list that the API gives as `{items, nextCursor}`. Invalidate `[path]` to refresh it. */
export function useList<Item>(
  path: string,
  filters: Record<string, string> = {},
  first?: Page<Item>,
) {
  const load = (cursor: string, signal: AbortSignal) =>
    fetchJson<Page<Item>>(withQuery(path, { ...filters, cursor }), { signal });
  return usePages([path, filters], load, first);
}

interface ListProps<Item> {
  label: string;
  list: ReturnType<typeof useList<Item>>;
  empty: ReactNode;
  /** Goes above the rows, when there are any. */
  head?: ReactNode;
  /** An `<li>` with a key. */
  children(item: Item): ReactNode;
}

export function List<Item>({ label, list, empty, head, children }: ListProps<Item>) {
  const { query, items } = list;
  const rows = useRef<HTMLUListElement>(null);
  const firstNewRow = useRef<number | null>(null);

  // The keyboard goes on from the first new row, and not from a button that has moved or gone.
  useEffect(() => {
    const row = firstNewRow.current !== null && rows.current?.children[firstNewRow.current];
    if (!row) return;
    firstNewRow.current = null;
    row.querySelector<HTMLElement>('input, a, button')?.focus();
  }, [items.length]);

  async function showMore(): Promise<void> {
    firstNewRow.current = items.length;
    const { isError } = await query.fetchNextPage({ cancelRefetch: false });
    if (isError) firstNewRow.current = null;
  }

  const retry = query.isFetchNextPageError ? showMore : () => query.refetch();
  const failure = query.error && <Retry error={query.error} onRetry={retry} />;
  const said = query.data?.pages[0]?.note;
  const note = said && (
    <p role="status" className="rounded-xl bg-accent-tint px-4 py-2.5">
      {said}
    </p>
  );
  if (items.length === 0) {
    return (
      <>
        {note}
        {failure || <Placeholder>{query.isPending ? 'Loading…' : empty}</Placeholder>}
      </>
    );
  }

  return (
    <div className="grid grid-cols-1 gap-3">
      {note}
      <div className="rounded-xl border border-line bg-raised">
        {head}
        <ul ref={rows} aria-label={label} className="divide-y divide-line">
          {items.map(children)}
        </ul>
      </div>
      {failure}
      {!failure && query.hasNextPage && (
        <Button className="justify-self-center noscript:hidden" onClick={showMore}>
          {query.isFetchingNextPage ? 'Loading…' : 'Show more'}
        </Button>
      )}
    </div>
  );
}
