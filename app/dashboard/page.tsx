import type { Metadata } from 'next';
import { Dashboard } from '@/components/account/dashboard/dashboard';
import { withQuery } from '@/components/browser/api';
import { listQuerySchema } from '@/lib/shared/api/account-schemas';
import { findLanguage } from '@/lib/shared/languages/languages';
import { AccountPage, type QueryProps, requireSignedIn } from '../account-context';

export const metadata: Metadata = { title: 'My pastes', robots: { index: false } };

export default async function DashboardPage({ searchParams }: QueryProps) {
  const query = await searchParams;
  const given = (name: 'title' | 'syntax' | 'visibility') =>
    listQuerySchema.shape[name].safeParse(query[name]).data ?? '';
  const filters = {
    title: given('title'),
    syntax: findLanguage(given('syntax')) ?? '',
    visibility: given('visibility'),
  };
  const { user } = await requireSignedIn(withQuery('/dashboard', filters));
  return (
    <AccountPage path="/dashboard">
      <Dashboard username={user.username} filters={filters} />
    </AccountPage>
  );
}
