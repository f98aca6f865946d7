import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { Account } from '@/lib/shared/api/account-types';
import { fetchJson } from '../browser/api';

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
