import type { Metadata } from 'next';
import { Dashboard } from '@/components/account/dashboard/dashboard';
import { addressOf, type Filters, NO_FILTERS } from '@/components/account/dashboard/filter-values';
import { listQuerySchema } from '@/lib/shared/api/account-schemas';
import { findLanguage } from '@/lib/shared/languages/languages';
import { AccountPage, type QueryProps, requireSignedIn } from '../account-context';
import { getPageConfig } from '../page-context';

export const metadata: Metadata = { title: 'My pastes', robots: { index: false } };

/** What is not valid is left out, and so is any filter that its tab has no control for. */
function filtersIn(query: Awaited<QueryProps['searchParams']>): Filters {
  if (query.ended === 'true') return { ...NO_FILTERS, ended: 'true' };
  const given = (name: 'q' | 'title' | 'syntax' | 'visibility' | 'request') =>
    listQuerySchema.shape[name].safeParse(query[name]).data ?? '';
  const request = given('request');
  return {
    ...NO_FILTERS,
    // Older bookmarks have the search as `title`.
    q: given('q') || given('title'),
    syntax: findLanguage(given('syntax')) ?? '',
    visibility: request ? '' : given('visibility'),
    request,
  };
}

export default async function DashboardPage({ searchParams }: QueryProps) {
  const filters = filtersIn(await searchParams);
  const { user } = await requireSignedIn(addressOf(filters));
  const { anonymousReads, search, maxPasteBytes } = await getPageConfig();
  const site = { anonymousReads, searchesText: search, maxPasteBytes };
  return (
    <AccountPage path="/dashboard">
      <Dashboard username={user.username} filters={filters} site={site} />
    </AccountPage>
  );
}
