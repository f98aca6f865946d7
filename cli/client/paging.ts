import { MAX_PASTES_PER_CALL } from '@/lib/shared/limits';
import type { Site } from './site';

interface Paged {
  items: unknown[];
  nextCursor: string | null;
}

/** The pages of a list, until they hold `limit` items. */
export async function pagesOf<Page extends Paged>(
  site: Site,
  path: string,
  limit: number,
  query: Record<string, string> = {},
): Promise<Page[]> {
  const pages: Page[] = [];
  let left = limit;
  for (let cursor: string | null = ''; cursor !== null && left > 0;) {
    const paging = { limit: String(Math.min(MAX_PASTES_PER_CALL, left)), cursor };
    const search: string = String(new URLSearchParams({ ...paging, ...query }));
    const page = await site.json<Page>('items', `${path}?${search}`, { method: 'GET' });
    pages.push(page);
    left -= page.items.length;
    cursor = page.items.length > 0 ? page.nextCursor : null;
  }
  return pages;
}
