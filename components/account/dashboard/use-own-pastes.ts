import type { PasteList } from '@/lib/shared/api/api-types';
import { isPastewellError } from '@/lib/shared/errors';
import { fetchJson, withQuery } from '../../browser/api';
import { usePages } from '../../ui/list';
import type { Filters } from './filter-values';
import { mergedPage } from './merge-lists';

const INDEXING =
  'Older pastes are still being indexed, so some may not be found by their text yet. Try again in a few minutes.';

/** What has no word in it, such as `%`, or too many, may still be part of a name. */
function whyOnlyNames(error: unknown): string {
  if (!isPastewellError(error) || error.facts.field !== 'q') throw error;
  return `Only titles and file names were searched: ${error.message.replace('q: ', '')}`;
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

    let note: string | undefined;
    const byWords = (cursor: string) =>
      by({ q: search })(cursor).catch((error: unknown) => {
        note = whyOnlyNames(error);
        return { items: [], nextCursor: null };
      });
    const page = await mergedPage([byWords, byName], cursor);
    return { ...page, note: page.indexing ? INDEXING : note };
  }

  return usePages(['/pastes', search, filters], load);
}
