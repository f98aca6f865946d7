import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { cache } from 'react';
import { PublicPastes } from '@/components/account/public-pastes';
import { findByUsername } from '@/lib/accounts/sign-in';
import { getServices } from '@/lib/services';
import { listPublicPastes } from '@/lib/pastes/owned-pastes';
import { AccountPage, requireSignedIn } from '../../account-context';
import { getPageConfig } from '../../page-context';

interface Props {
  params: Promise<{ name: string }>;
}

const userNamed = cache(async (name: string) => {
  if (!(await getPageConfig()).anonymousReads) await requireSignedIn(`/u/${name}`);
  const user = await findByUsername(getServices(), name);
  return user && !user.bannedAt ? user : notFound();
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { username } = await userNamed((await params).name);
  return { title: `Pastes by ${username}` };
}

export default async function UserPage({ params }: Props) {
  const { id, username } = await userNamed((await params).name);
  const first = await listPublicPastes(getServices(), id, { preview: true });
  return (
    <AccountPage worksWithoutScripts path={`/u/${username}`}>
      <PublicPastes username={username} first={first} />
    </AccountPage>
  );
}
