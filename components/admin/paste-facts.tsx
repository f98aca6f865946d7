import type { ModeratedPaste } from '@/lib/shared/api/moderation-types';
import { Tag } from '../ui/text';
import { VISIBILITY_NAMES } from '../share/visibility-names';
import { Inert } from './inert';

const STATES: Record<ModeratedPaste['state'], string> = {
  live: 'Active',
  held: 'Held until scanned',
  uploading: 'Uploading',
  expired: 'Expired',
  deleted: 'Deleted',
  burned: 'Already read',
  takedown: 'Taken down',
  legal: 'Taken down on a legal demand',
};

export function isActive({ state }: ModeratedPaste): boolean {
  return state === 'live' || state === 'held' || state === 'uploading';
}

type TakenDown = Pick<ModeratedPaste, 'priorExpiresAt'>;

export function hasExpiredSince({ priorExpiresAt }: TakenDown): boolean {
  return priorExpiresAt !== null && Date.parse(priorExpiresAt) <= Date.now();
}

export function restoreEffect(paste: TakenDown): string {
  if (hasExpiredSince(paste))
    return 'This paste expired while it was taken down, so its link will not work again. Restoring only withdraws the takedown, and the content is then erased.';
  return `Its link will work again${paste.priorExpiresAt ? ', until its original expiry' : ''}.`;
}

export function PasteName({ paste }: { paste: ModeratedPaste }) {
  return paste.title ? <Inert>{paste.title}</Inert> : <span className="font-mono">{paste.id}</span>;
}

export function StateTag({ paste: { state } }: { paste: ModeratedPaste }) {
  return <Tag tone={state === 'live' ? 'accent' : 'warning'}>{STATES[state]}</Tag>;
}

export function AudienceTags({ paste }: { paste: ModeratedPaste }) {
  return (
    <>
      <Tag>{VISIBILITY_NAMES[paste.visibility]}</Tag>
      {paste.passwordProtected && <Tag>Password</Tag>}
      {paste.burn && <Tag>View limit</Tag>}
      {paste.encrypted && <Tag>Encrypted</Tag>}
    </>
  );
}
