import type { Metadata } from 'next';
import { Reset } from '@/components/account/entry/reset';
import { AccountPage } from '../account-context';

export const metadata: Metadata = { title: 'Choose a new password', robots: { index: false } };

export default function ResetPage() {
  return (
    <AccountPage>
      <Reset />
    </AccountPage>
  );
}
