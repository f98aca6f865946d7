import {
  Clock,
  Flame,
  KeyRound,
  Link,
  LockKeyhole,
  type LucideIcon,
  ShieldCheck,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
import type { Readers } from '@/lib/shared/paste/readers';
import { times } from '@/lib/shared/units/count';
import type { MyPaste } from '../browser/my-pastes';
import { LocalTime } from '../ui/time';

function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <li className="flex gap-2.5">
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
      <span>{children}</span>
    </li>
  );
}

/** What whoever is sent the link will meet. */
export function WhatHappens({ paste, ...readers }: Readers & { paste: MyPaste }) {
  const { burn, maxViews = 1, passwordProtected, encrypted, expiresAt } = paste;
  const { isPrivate, isForMembers, isLockedOut } = readers;
  const visibility = isPrivate ? 'private' : isForMembers ? 'members' : 'unlisted';
  const { openedByLink } = allowedFor({ ...paste, visibility });
  return (
    <ul className="grid flex-1 gap-2.5">
      {isPrivate && <Fact icon={LockKeyhole}>Only you can read it, while signed in.</Fact>}
      {isForMembers && (
        <Fact icon={Users}>
          Readers need an account on this site, as well as the link.
          {isLockedOut && ' You are not signed in, so you cannot open it yourself.'}
        </Fact>
      )}
      {openedByLink && <Fact icon={Link}>Anyone with the link can read it.</Fact>}
      {burn && (
        <Fact icon={Flame}>
          It can be read {times(maxViews)}
          {maxViews === 1 ? ', so do not open it yourself' : ', and your own views count too'}. The
          link asks before it shows the text, so a chat’s link preview will not use it up.
        </Fact>
      )}
      {passwordProtected && (
        <Fact icon={KeyRound}>
          Readers are asked for the password. Send it separately from the link.
        </Fact>
      )}
      {encrypted && (
        <Fact icon={ShieldCheck}>
          The encryption key is part of this link, and the server has no copy. If you lose the link,
          nobody can read the paste.
        </Fact>
      )}
      <Fact icon={Clock}>
        {expiresAt ? (
          <>
            It expires on <LocalTime iso={expiresAt} />.
          </>
        ) : (
          'It never expires.'
        )}
      </Fact>
    </ul>
  );
}
