import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';

/** Offline, a call fails and says so. By default it would wait in silence. */
const defaultOptions = {
  queries: { networkMode: 'always', retry: false },
  mutations: { networkMode: 'always' },
} as const;

export function QueryProvider({ children }: { children: ReactNode }) {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
