import type { Metadata } from 'next';
import { refusalOf } from '@/components/account/refusals';
import { Settings } from '@/components/account/settings/settings';
import { describeAccount } from '@/lib/accounts/own-account';
import { getServices } from '@/lib/services';
import { AccountPage, getSite, type QueryProps, requireSignedIn } from '../account-context';

export const metadata: Metadata = { title: 'Settings', robots: { index: false } };

export default async function SettingsPage({ searchParams }: QueryProps) {
  const { user } = await requireSignedIn('/settings');
  const [query, site, account] = await Promise.all([
    searchParams,
    getSite(),
    describeAccount(getServices(), user),
  ]);
  return (
    <AccountPage path="/settings">
      <Settings site={site} initial={account} refusal={refusalOf(query)} />
    </AccountPage>
  );
}
