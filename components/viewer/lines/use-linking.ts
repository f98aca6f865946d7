import { useMemo } from 'react';
import type { Sheet } from '../text/sheet';
import { useWork } from '../use-work';

export type Linking = typeof import('./linking');

const loadLinking = () => import('./linking');

/** What finds and draws links, once a sheet needs it and it has arrived. */
export function useLinking({ text, addresses }: Sheet): Linking | undefined {
  const hasLinks = useMemo(() => Boolean(addresses) || text.includes('://'), [text, addresses]);
  return useWork(loadLinking, hasLinks).value;
}
