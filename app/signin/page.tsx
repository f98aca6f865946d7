import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { SignedIn, SignIn } from '@/components/account/entry/sign-in';
import { withQuery } from '@/components/browser/api';
import { nextPath } from '@/components/account/next-path';
import { refusalOf } from '@/components/account/refusals';
import { AccountPage, getSite, getUser, type QueryProps } from '../account-context';

export const metadata: Metadata = { title: 'Sign in', robots: { index: false } };

export default async function SignInPage({ searchParams }: QueryProps) {
  const [query, site, user] = await Promise.all([searchParams, getSite(), getUser()]);
  const [next, refusal] = [nextPath(query.next), refusalOf(query)];
  // next-auth brings every failure here, even that of someone who was connecting a provider.
  if (user && refusal) {
    const failure = { error: String(query.error), code: String(query.code ?? '') };
    redirect(`${withQuery('/settings', failure)}#providers`);
  }

  return (
    <AccountPage>
      {user ? (
        <SignedIn username={user.username} next={next} />
      ) : (
        <SignIn site={site} next={next} refusal={refusal} />
      )}
    </AccountPage>
  );
}
