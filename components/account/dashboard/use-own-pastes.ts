import type { PasteList } from '@/lib/shared/api/api-types';
import { isPastewellError } from '@/lib/shared/errors';
import { fetchJson, withQuery } from '../../browser/api';
import { usePages } from '../../ui/list';
import type { Filters } from './filter-values';
import { mergedPage } from './merge-lists';

const INDEXING =
  'Older pastes are still being indexed, so some may not be found by their text yet. Try again in a few minutes.';

/** What has no word in it, such as `%`, may still be part of a name. */
function noWords(error: unknown): PasteList {
  if (isPastewellError(error) && error.facts.field === 'q') return { items: [], nextCursor: null };
  throw error;
}

/** A search also asks by name, since the index has neither parts of words nor guarded pastes. */
export function useOwnPastes({ q, ...filters }: Filters, searchesText: boolean) {
  const search = q.trim();

  async function load(cursor: string, signal: AbortSignal) {
    const by = (query: Record<string, string>) => (cursor: string) =>
      fetchJson<PasteList>(
        withQuery('/pastes', { preview: 'true', ...filters, ...query, cursor }),
        { signal },
      );
    const byName = by({ title: search });
    if (!search || !searchesText) return byName(cursor);
    const byWords = (cursor: string) => by({ q: search })(cursor).catch(noWords);
    const page = await mergedPage([byWords, byName], cursor);
    return { ...page, note: page.indexing && INDEXING };
  }

  return usePages(['/pastes', search, filters], load);
}
