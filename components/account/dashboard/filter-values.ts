import { withQuery } from '../../browser/api';

/** Named as in the API's list, and empty where not set. The page's address holds them too. */
export type Filters = Record<'q' | 'syntax' | 'visibility' | 'request' | 'ended', string>;

export const NO_FILTERS: Filters = { q: '', syntax: '', visibility: '', request: '', ended: '' };

export type Tab = 'all' | 'inbox' | 'ended';

export function tabOf({ request, ended }: Filters): Tab {
  return ended ? 'ended' : request ? 'inbox' : 'all';
}

export const addressOf = (filters: Filters) => withQuery('/dashboard', filters);
