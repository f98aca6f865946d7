import { ShieldOff } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { TextLink } from '@/components/ui/text';
import { type AdminPath, Sections } from '@/components/admin/sections';
import { hasRole } from '@/lib/callers/caller';
import type { UserSummary } from '@/lib/shared/api/account-types';
import { summariseUser } from '@/lib/accounts/own-account';
import { AccountPage, requireSignedIn } from '../account-context';

export function adminMetadata(title: string): Metadata {
  return { title, robots: { index: false } };
}

function Refusal({ username }: { username: string }) {
  return (
    <Notice as="div" icon={<ShieldOff />} title="For moderators only">
      <p className="text-base text-balance text-muted">
        You are signed in as {username}. Ask an admin if you should be a moderator, or go to{' '}
        <TextLink href="/dashboard">My pastes</TextLink>.
      </p>
    </Notice>
  );
}

/** These pages hold no data of their own: all of it comes from the API, which checks each call. */
export async function adminPage(
  path: AdminPath,
  content: (me: UserSummary) => ReactNode,
  afterSignIn: string = path,
) {
  const caller = await requireSignedIn(afterSignIn);
  return (
    <AccountPage wide path="/admin">
      {hasRole(caller, 'moderator') ? (
        <>
          <Sections current={path} />
          {content(summariseUser(caller.user))}
        </>
      ) : (
        <Refusal username={caller.user.username} />
      )}
    </AccountPage>
  );
}
