// What moderators, and confirmed verdicts, do to a paste. Each commits with its audit entry.
import type { Paste } from '@/lib/infra/db/database';
import { goneReason, isErased } from '@/lib/pastes/state';
import type { Ruling } from './queries/moderation';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { findPaste, gone } from '@/lib/pastes/access';
import { erasingNow, restoring, takingDown } from '@/lib/pastes/lifecycle';
import { noteRow } from '@/lib/pastes/spread-change';
import { eraseBatch } from '@/lib/pastes/sweep';
import { DAY } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { Dismissal, Takedown } from '@/lib/shared/api/moderation-schemas';
import { act } from '@/lib/callers/audit';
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
    if (changed)
      return services.log.info(
        { paste: pasteRef(id), action: ruling.act.action },
        'Paste moderated',
      );
  }
}

const creatorOf = (paste: Paste) => paste.ownerId ?? paste.creatorHash;

function takedownOf(
  services: AbuseServices,
  actor: string,
  paste: Paste,
  { reason, legal }: Takedown,
): Ruling {
  const now = services.now();
  const changes = takingDown(paste, reason, legal, now);
  if (!changes) throw gone(goneReason(paste, now) ?? 'expired');
  const subject = creatorOf(paste);
  const ends = paste.takedownReason === null;
  return {
    changes,
    ends,
    act: act(services, actor, 'takedown', legal ? `Legal demand: ${reason}` : reason),
    watch: ends && subject ? { subject, until: new Date(now + ADDRESS_LIFE_MS) } : undefined,
  };
}

export function takeDown(services: AbuseServices, actor: string, id: string, takedown: Takedown) {
  return rule(services, id, (paste) => takedownOf(services, actor, paste, takedown));
}

/** For a job, which must not write over the reason that a moderator has given meanwhile. */
export function takeDownIfLive(services: AbuseServices, actor: string, id: string, reason: string) {
  return rule(services, id, (paste) =>
    goneReason(paste, services.now())
      ? null
      : takedownOf(services, actor, paste, { reason, legal: false }),
  );
}

export function restore(services: AbuseServices, actor: string, id: string) {
  return rule(services, id, async (paste) => {
    if (!goneReason(paste, services.now())) return null;
    const changes = restoring(paste, services.config.eraseGraceMs);
    const ownerLeft =
      paste.ownerId !== null && !(await services.db.findUser({ id: paste.ownerId }));
    if (!changes || ownerLeft) {
      throw new PastewellError(
        'gone',
        'Only a takedown can be undone, and not once the paste is erased or its owner has deleted it.',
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
    if (!changes) throw invalidField('id', 'this paste is live. Take it down first.');
    return isErased(paste) ? null : { changes, act: act(services, actor, 'erase') };
  });
  if (await eraseDue(services, id)) return;
  throw new PastewellError(
    'unavailable',
    'Its bytes could not be erased just now. The next sweep will try again.',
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
