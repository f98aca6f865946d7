// A ruling on every version of a paste. Each version gets one of its own, so a retry does the rest.
import { takingDown } from '@/lib/pastes/lifecycle';
import { goneReason, isErased } from '@/lib/pastes/state';
import { versionsOf } from '@/lib/pastes/versions/series';
import type { Restore, Takedown } from '@/lib/shared/api/moderation-schemas';
import {
  currentPaste,
  refuseIfStale,
  restore,
  standsAt,
  takeDown,
  takeDownIfActive,
} from './rulings';
import type { AbuseServices } from './services';

/** A version that is down already keeps its reason. */
export async function takeDownSeries(
  services: AbuseServices,
  actor: string,
  id: string,
  takedown: Takedown,
): Promise<void> {
  const { reason, legal } = takedown;
  async function activeVersions() {
    const versions = await versionsOf(services, await currentPaste(services, id));
    return versions.filter((version) => !goneReason(version, services.now()));
  }

  // Its author may have deleted the version that was reported, and kept the others.
  const paste = await currentPaste(services, id);
  const [standIn] = takingDown(paste, reason, legal, services.now()) ? [] : await activeVersions();
  await takeDown(services, actor, standIn?.id ?? id, {
    ...takedown,
    ...(standIn && { seen: undefined }),
  });

  // An edit that commits during one pass is found by the next.
  for (let active = await activeVersions(); active.length > 0; active = await activeVersions())
    for (const version of active)
      await takeDownIfActive(services, actor, version.id, reason, { legal });
}

/** The one that was named goes last, since its reason is what picks the others. */
export async function restoreSeries(
  services: AbuseServices,
  actor: string,
  id: string,
  request: Restore,
): Promise<void> {
  const paste = await currentPaste(services, id);
  if (paste.restorable && !isErased(paste)) {
    refuseIfStale(paste, request.seen);
    const seen = { reason: paste.takedownReason, legal: paste.endReason === 'legal' };
    for (const version of await versionsOf(services, paste)) {
      if (version.id !== id && version.restorable && !isErased(version) && standsAt(version, seen))
        await restore(services, actor, version.id, { seen });
    }
  }
  await restore(services, actor, id, request);
}
