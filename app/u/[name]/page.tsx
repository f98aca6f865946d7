import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { connection } from 'next/server';
import { cache } from 'react';
import { PublicPastes } from '@/components/account/public-pastes';
import { findByUsername } from '@/lib/accounts/sign-in';
import { getServices } from '@/lib/infra/services';
import { AccountPage } from '../../account-context';

interface Props {
  params: Promise<{ name: string }>;
}

const usernameOf = cache(async (name: string): Promise<string> => {
  await connection();
  const user = await findByUsername(getServices(), name);
  return user && !user.bannedAt ? user.username : notFound();
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Pastes by ${await usernameOf((await params).name)}` };
}

export default async function UserPage({ params }: Props) {
  const username = await usernameOf((await params).name);
  return (
    <AccountPage path={`/u/${username}`}>
      <PublicPastes username={username} />
    </AccountPage>
  );
}
