import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { TextLink } from '@/components/ui/text';
import { type AdminPath, Sections } from '@/components/admin/sections';
import { hasRole } from '@/lib/accounts/caller';
import type { UserSummary } from '@/lib/shared/account-types';
import { summariseUser } from '@/lib/accounts/own-account';
import { AccountPage, requireSignedIn } from '../account-context';

export function adminMetadata(title: string): Metadata {
  return { title, robots: { index: false } };
}

function Refusal({ username }: { username: string }) {
  return (
    <div className="grid gap-2 py-[12vh] text-center">
      <h1 className="text-xl font-semibold">For moderators only</h1>
      <p className="text-base text-balance text-muted">
        You are signed in as {username}. Ask an admin if you should be a moderator, or go to{' '}
        <TextLink href="/dashboard">your pastes</TextLink>.
      </p>
    </div>
  );
}

/** These pages hold no data of their own: all of it comes from the API, which checks each call. */
export async function adminPage(path: AdminPath, content: (me: UserSummary) => ReactNode) {
  const caller = await requireSignedIn(path);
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
