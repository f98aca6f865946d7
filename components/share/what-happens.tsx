import {
  Clock,
  Flame,
  KeyRound,
  Link,
  LockKeyhole,
  type LucideIcon,
  ShieldCheck,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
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
export function WhatHappens({ paste, isPrivate }: { paste: MyPaste; isPrivate: boolean }) {
  const { burn, passwordProtected, encrypted, expiresAt } = paste;
  const { openedByLink } = allowedFor({ ...paste, visibility: isPrivate ? 'private' : 'unlisted' });
  return (
    <ul className="grid flex-1 gap-2.5">
      {isPrivate && <Fact icon={LockKeyhole}>Only you can read it, while signed in.</Fact>}
      {openedByLink && <Fact icon={Link}>Anyone with the link can read it.</Fact>}
      {burn && (
        <Fact icon={Flame}>
          It can be read once, so do not open it yourself. The link asks before it shows the text,
          so a chat’s link preview will not use it up.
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
