import type { Metadata } from 'next';
import { Forgot } from '@/components/account/entry/reset';
import { AccountPage, getSite } from '../account-context';

export const metadata: Metadata = { title: 'Reset your password', robots: { index: false } };

export default async function ForgotPage() {
  const { sendsMail } = await getSite();
  return (
    <AccountPage>
      <Forgot sendsMail={sendsMail} />
    </AccountPage>
  );
}
