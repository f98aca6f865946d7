// What readers are told of a series.
import type { Caller } from '@/lib/callers/caller';
import type { Paste } from '@/lib/infra/db/database';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import {
  type Credentials,
  findPaste,
  isMaker,
  openLink,
  openPaste,
  requireReader,
} from '../access';
import { describePaste, isWithheld } from '../metadata';
import type { PasteServices } from '../services';
import { isCurrent } from '../state';
import { newestReadable, versionsOf } from './series';

/** A held version is there only for whoever made the paste. */
async function visibleVersions(services: PasteServices, paste: Paste, given: Credentials) {
  const versions = await versionsOf(services, paste);
  const seesHeld = versions.some((version) => isMaker(version, given));
  return versions.filter(
    (version) => isCurrent(version, services.now()) && (seesHeld || !version.held),
  );
}

/** For the metadata of a paste that `openPaste` has granted. */
export async function seriesFacts(services: PasteServices, paste: Paste, given: Credentials) {
  const versions = await visibleVersions(services, paste, given);
  return { latestId: (versions.at(-1) ?? paste).id, versionCount: versions.length };
}

export async function listVersions(
  services: PasteServices,
  id: string,
  given: Credentials,
): Promise<{ items: PasteMetadata[] }> {
  const paste = await openPaste(services, id, { want: 'versions', ...given });
  const versions = await visibleVersions(services, paste, given);
  return {
    items: versions.map((version) =>
      describePaste(services.config, version, isWithheld(version, true)),
    ),
  };
}

/** The version that a link leads to. Where none can be read, it is one that will say why. */
export async function followLink(services: PasteServices, id: string): Promise<Paste> {
  services.cache.doubt(id);
  const paste = await findPaste(services, id);
  const leadsOn = paste.endReason === null || (paste.endReason === 'deleted' && paste.nextId);
  if (!leadsOn) return paste;
  const versions = await versionsOf(services, paste);
  return (
    newestReadable(services, versions) ??
    versions.findLast(({ endReason }) => endReason !== 'deleted') ??
    paste
  );
}

/** For `catch`: the refusal of a version that was deleted by itself says which is the newest. */
export function namingLatest(services: PasteServices, id: string) {
  return async (error: unknown): Promise<never> => {
    if (!isPastewellError(error) || !error.facts.superseded) throw error;
    const { id: latestId } = await followLink(services, id);
    throw new PastewellError(error.code, error.message, { ...error.facts, latestId });
  };
}

/** An anonymous link whose bytes could be changed would be a ready channel for a botnet. */
export async function followRawLink(
  services: PasteServices,
  id: string,
  identify: () => Promise<Caller>,
): Promise<Paste> {
  if (!services.config.anonymousReads) requireReader(services.config, await identify());
  const newest = await followLink(services, id);
  await openLink(services, newest.id, 'raw', identify);
  if (newest.ownerId !== null) return newest;
  throw new PastewellError(
    'forbidden',
    "Only an account's paste has a raw link that follows its newest version. Use that version's own link.",
  );
}
