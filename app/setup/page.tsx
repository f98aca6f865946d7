import type { Metadata } from 'next';
import { Setup } from '@/components/account/entry/sign-up';
import { getServices } from '@/lib/services';
import { AccountPage, getSite } from '../account-context';

export const metadata: Metadata = { title: 'Set up', robots: { index: false } };

export default async function SetupPage() {
  const site = await getSite();
  const hasAdmin = await getServices().db.hasAdmin();
  return (
    <AccountPage>
      <Setup site={site} hasAdmin={hasAdmin} />
    </AccountPage>
  );
}
