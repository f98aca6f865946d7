// How far the indexing of old pastes has got. With no record it starts over, as after an upgrade.
import type { PasteServices } from '../services';
import type { OwnedPosition } from './queries';

type Services = Pick<PasteServices, 'db'>;

const MARKER = 'search';

/** The last paste that was seen to, or null before the first. */
export type Progress = OwnedPosition | 'done' | null;

export async function readProgress({ db }: Services): Promise<Progress> {
  return JSON.parse((await db.readMarker(MARKER)) ?? 'null', (name, value: string) =>
    name === 'at' ? new Date(value) : value,
  ) as Progress;
}

export const saveProgress = ({ db }: Services, progress: Progress) =>
  db.writeMarker(MARKER, JSON.stringify(progress));

export const forgetProgress = ({ db }: Services) => db.deleteMarker(MARKER);

/** Some of this owner's old pastes may not have been indexed yet. */
export async function isIndexing(services: Services, ownerId: string): Promise<boolean> {
  const progress = await readProgress(services);
  if (progress === 'done') return false;
  return progress === null || !(await services.db.ownerComesBefore(ownerId, progress.ownerId));
}
