// A version is an ordinary paste, joined to a series. Which one is the newest is worked out from the
// series each time, so no way of ending a paste can leave that wrong. `nextId` only tells a page or
// a list that there is more to ask.
import type { Paste } from '@/lib/infra/db/database';
import { endingNow } from '../lifecycle';
import type { PasteServices } from '../services';
import { spreadChanges } from '../spread-change';
import { isCurrent, stateOf } from '../state';

/** Every version, ended ones too, oldest first. A paste that was never edited costs no query. */
export async function versionsOf({ db }: PasteServices, paste: Paste): Promise<Paste[]> {
  return paste.seriesId === null ? [paste] : db.findVersions([paste.seriesId]);
}

/** The one that an edit starts from. It may be held. */
export function newestCurrent({ now }: PasteServices, versions: Paste[]): Paste | undefined {
  return versions.findLast((version) => isCurrent(version, now()));
}

/** The one that readers are sent to. */
export function newestReadable({ now }: PasteServices, versions: Paste[]): Paste | undefined {
  return versions.findLast((version) => stateOf(version, now()).is === 'readable');
}

/** Puts `nextId` right after a version has ended or been restored. */
export async function settleSeries(services: PasteServices, paste: Paste): Promise<void> {
  if (paste.seriesId === null) return;
  const versions = await versionsOf(services, paste);
  const newest = newestCurrent(services, versions);
  if (!newest) return;
  const changed: string[] = [];
  try {
    for (const version of versions) {
      const isWrong =
        version === newest
          ? versions.some(({ id }) => id === version.nextId)
          : version.nextId === null && isCurrent(version, services.now());
      if (!isWrong) continue;
      changed.push(version.id);
      const nextId = version === newest ? null : newest.id;
      await services.db.setNext(version, nextId, new Date(services.now()));
    }
  } finally {
    if (changed.length > 0) await spreadChanges(services, changed);
  }
}

/** An edit that commits during one pass is found by the next. */
export async function deleteSeries(services: PasteServices, seriesIds: string[]): Promise<void> {
  while (seriesIds.length > 0) {
    const now = services.now();
    const changed = await services.db
      .endSeries(seriesIds, endingNow('deleted', now), new Date(now))
      .catch(async (error: unknown) => {
        // The commit may have gone through all the same.
        const versions = await services.db.findVersions(seriesIds).catch(() => []);
        for (const { id } of versions) services.cache.forget(id);
        throw error;
      });
    if (changed.length === 0) return;
    await spreadChanges(services, changed);
  }
}
