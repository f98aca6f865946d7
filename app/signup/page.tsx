import type { Metadata } from 'next';
import { SignUp } from '@/components/account/entry/sign-up';
import { nextPath } from '@/components/account/next-path';
import { AccountPage, getSite, type QueryProps } from '../account-context';

export const metadata: Metadata = { title: 'Create an account', robots: { index: false } };

export default async function SignUpPage({ searchParams }: QueryProps) {
  const [query, site] = await Promise.all([searchParams, getSite()]);
  return (
    <AccountPage>
      <SignUp site={site} next={nextPath(query.next)} />
    </AccountPage>
  );
}
