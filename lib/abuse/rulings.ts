// What moderators, and confirmed verdicts, do to a paste. Each commits with its audit entry.
import type { Paste } from '@/lib/infra/db/database';
import { goneReason, isErased } from '@/lib/pastes/state';
import type { Ruling } from './queries/moderation';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { authorIdOf, findPaste } from '@/lib/pastes/access';
import { gone } from '@/lib/pastes/gone';
import { erasingNow, restoring, takingDown } from '@/lib/pastes/lifecycle';
import { noteRow } from '@/lib/pastes/spread-change';
import { eraseBatch } from '@/lib/pastes/sweep';
import { settleSeries } from '@/lib/pastes/versions/series';
import { DAY } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { Dismissal, Restore, Takedown } from '@/lib/shared/api/moderation-schemas';
import { act } from '@/lib/callers/audit';
import { hashBlock } from './blocklist';
import type { AbuseServices } from './services';

/** For this long an address is kept, as a hash. No ban or watch of one outlasts it. */
export const ADDRESS_LIFE_MS = 30 * DAY;

/** The row as the primary has it. Not every change to one raises its version. */
export async function currentPaste(services: AbuseServices, id: string): Promise<Paste> {
  const cached = await findPaste(services, id);
  const [paste = cached] = await services.db.findPastes([id]);
  return paste;
}

/** `decide` is asked again whenever a rival changes the row first. Null means there is nothing to do. */
async function rule(
  services: AbuseServices,
  id: string,
  decide: (paste: Paste) => Promise<Ruling | null> | Ruling | null,
) {
  for (;;) {
    const paste = await currentPaste(services, id);
    const ruling = await decide(paste);
    if (!ruling) return;
    let changed: Paste | null = null;
    try {
      changed = await services.db.applyRuling(paste, ruling);
    } finally {
      await noteRow(services, paste, changed);
    }
    if (!changed) continue;
    services.log.info({ paste: pasteRef(id), action: ruling.act.action }, 'Paste moderated');
    return settleSeries(services, changed);
  }
}

const creatorOf = (paste: Paste) => authorIdOf(paste) ?? paste.creatorHash;

type Standing = NonNullable<Takedown['seen']>;

export const standsAt = (paste: Paste, { reason, legal }: Standing) =>
  paste.takedownReason === reason && (paste.endReason === 'legal') === legal;

/** Stops a page that is out of date from undoing what someone else has decided since. */
export function refuseIfStale(paste: Paste, seen: Standing | undefined): void {
  if (!seen || standsAt(paste, seen)) return;
  const { takedownReason, endReason } = paste;
  const now =
    takedownReason === null
      ? 'It has been restored.'
      : `It is now taken down${endReason === 'legal' ? ' on a legal demand' : ''}, with this reason: ${takedownReason}`;
  throw new PastewellError(
    'invalid_request',
    `Nothing was changed, because someone else dealt with this paste first. ${now}`,
    { field: 'seen' },
  );
}

function takedownOf(
  services: AbuseServices,
  actor: string,
  paste: Paste,
  { reason, legal, blockHash }: Takedown,
  banRef: string | null = null,
): Ruling {
  const now = services.now();
  const changes = takingDown(paste, reason, legal, now);
  if (!changes) throw gone(goneReason(paste, now) ?? 'expired');
  const subject = creatorOf(paste);
  const ends = paste.takedownReason === null;
  return {
    changes,
    ends,
    act: {
      ...act(services, actor, 'takedown', legal ? `Legal demand: ${reason}` : reason),
      banRef,
    },
    block: blockHash
      ? hashBlock(services, actor, { sha256: blockHash, reason, pasteId: paste.id })
      : undefined,
    watch: ends && subject ? { subject, until: new Date(now + ADDRESS_LIFE_MS) } : undefined,
  };
}

export function takeDown(services: AbuseServices, actor: string, id: string, takedown: Takedown) {
  return rule(services, id, async (paste) => {
    // A repeat of a call whose reply was lost finds its own takedown, which is no conflict.
    const isRepeat = standsAt(paste, takedown);
    if (!isRepeat) refuseIfStale(paste, takedown.seen);
    const ruling = takedownOf(services, actor, paste, takedown);
    if (!isRepeat && Object.keys(ruling.changes).length > 0) return ruling;
    if (ruling.block) await services.db.blockHash(ruling.block);
    return null;
  });
}

/** For a job, which must not write over the reason that a moderator has given meanwhile. */
export function takeDownIfActive(
  services: AbuseServices,
  actor: string,
  id: string,
  reason: string,
  { legal = false, banRef = null }: { legal?: boolean; banRef?: string | null } = {},
) {
  return rule(services, id, (paste) =>
    goneReason(paste, services.now())
      ? null
      : takedownOf(services, actor, paste, { reason, legal }, banRef),
  );
}

export function restore(
  services: AbuseServices,
  actor: string,
  id: string,
  { seen }: Restore = {},
) {
  return rule(services, id, async (paste) => {
    if (!goneReason(paste, services.now())) return null;
    if (paste.takedownReason !== null) refuseIfStale(paste, seen);
    const changes = restoring(paste, services.config.eraseGraceMs);
    const ownerLeft =
      paste.ownerId !== null && !(await services.db.findUser({ id: paste.ownerId }));
    if (!changes || ownerLeft) {
      throw new PastewellError(
        'gone',
        'This paste cannot be restored. Only a takedown can be undone, and only until the paste is erased or its author deletes it.',
      );
    }
    const subject = creatorOf(paste);
    return {
      changes,
      act: act(services, actor, 'restore'),
      watch: subject ? { subject, lift: true } : undefined,
    };
  });
}

/** Erases a paste that is due, ahead of the sweep. False if the body store failed. */
export async function eraseDue(services: AbuseServices, id: string): Promise<boolean> {
  const { claimed, erased } = await eraseBatch(services, new Date(services.now()), 1, id);
  return erased === claimed;
}

export async function eraseNow(services: AbuseServices, actor: string, id: string): Promise<void> {
  await rule(services, id, (paste) => {
    const changes = erasingNow(paste, services.now());
    if (!changes) throw invalidField('id', 'this paste is active. Take it down first.');
    return isErased(paste) ? null : { changes, act: act(services, actor, 'erase') };
  });
  if (await eraseDue(services, id)) return;
  throw new PastewellError(
    'unavailable',
    'Its content could not be erased just now. The server will try again by itself.',
  );
}

export async function dismiss(
  services: AbuseServices,
  actor: string,
  id: string,
  { seen }: Dismissal,
): Promise<void> {
  await findPaste(services, id);
  await services.db.dismissReports(id, act(services, actor, 'dismiss'), seen);
}
