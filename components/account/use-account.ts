import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { Account } from '@/lib/shared/api/account-types';
import { fetchJson } from '../browser/api';

/** What the API has at the path that these make. Refreshing the first of them fetches it again. */
export function useApi<Reply>(...segments: string[]) {
  return useQuery({
    queryKey: segments,
    queryFn: ({ signal }) => fetchJson<Reply>(segments.join('/'), { signal }),
  });
}

export function useAccount(initialData?: Account) {
  return useQuery({
    queryKey: ['/account'],
    queryFn: ({ signal }) => fetchJson<Account>('/account', { signal }),
    initialData,
    refetchOnMount: false,
  });
}

/** Fetches again whatever came from these paths. */
export function useRefresh(...paths: string[]): () => Promise<unknown> {
  const client = useQueryClient();
  return () => Promise.all(paths.map((path) => client.invalidateQueries({ queryKey: [path] })));
}
