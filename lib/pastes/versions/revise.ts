// The checks on a create that is a new version of another paste.
import type { Paste } from '@/lib/infra/db/database';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { MAX_VERSIONS } from '@/lib/shared/limits';
import { findPaste, isMaker, isPasswordOf } from '../access';
import { gone } from '../gone';
import type { Maker } from '../admit';
import { isUnsealed } from '../body/stream';
import { refuseStranger } from '../refuse-stranger';
import type { PasteServices } from '../services';
import { goneReason } from '../state';
import { newestCurrent, versionsOf } from './series';

export interface Revising {
  /** The version that the edit started from, as the primary has it. */
  base: Paste;
  versions: Paste[];
  /** The active version whose audience and expiry the new one takes. */
  newest: Paste;
}

const shared = (field: string, what: string) =>
  invalidField(field, `every version has the same ${what}. Leave this out, or make a new paste.`);

async function refuseOtherTerms(services: PasteServices, maker: Maker, revising: Revising) {
  const { options, password, client } = maker;
  const { newest, versions } = revising;
  const { expiresAt } = newest;
  if (newest.burn || options.burn)
    throw invalidField('revises', 'a paste with a view limit has no versions. Make a new paste.');
  if (newest.requestId !== null)
    throw invalidField(
      'revises',
      'a paste sent through a request link has no versions. Make a new paste.',
    );
  if (isUnsealed(newest))
    throw invalidField('revises', 'this paste is still being written. Edit it once it is sealed.');
  if (options.encrypted !== (newest.keyCheck !== null))
    throw invalidField('encrypted', 'either every version is encrypted, or none is.');
  if ((options.visibility ?? newest.visibility) !== newest.visibility)
    throw shared('visibility', 'visibility');

  const { createdAt } = versions[0] ?? newest;
  const lifeMs = expiresAt ? expiresAt.getTime() - createdAt.getTime() : Infinity;
  if ((options.expires ?? lifeMs) !== lifeMs) throw shared('expires', 'expiry');

  if (password !== null && !(await isPasswordOf(services, newest, client, password)))
    throw shared('password', 'password');
}

async function readSeries(services: PasteServices, id: string): Promise<Revising> {
  const cached = await findPaste(services, id);
  const [paste = cached] = await services.db.findPastes([id]);
  const versions = await versionsOf(services, paste);
  const base = versions.find((version) => version.id === id) ?? paste;
  const newest = newestCurrent(services, versions);
  if (newest) return { base, versions, newest };
  const reason = goneReason(base, services.now());
  if (reason) throw gone(reason);
  throw new PastewellError('pending', 'This file is still being uploaded. Try again shortly.');
}

/** Null for an ordinary create. It leaves `refuseConflict` to the caller, since a retry must pass. */
export async function startRevising(
  services: PasteServices,
  maker: Maker,
): Promise<Revising | null> {
  const { revises } = maker.options;
  if (revises === undefined) return null;
  await refuseStranger(services, revises, maker);
  const revising = await readSeries(services, revises);
  if (!revising.versions.some((version) => isMaker(version, maker))) {
    throw new PastewellError(
      'forbidden',
      'To edit this paste, sign in as its owner or send its delete token in X-Delete-Token.',
    );
  }
  await refuseOtherTerms(services, maker, revising);
  return revising;
}

export function refuseOtherKey({ newest }: Revising, keyCheck: string | null): void {
  if (keyCheck !== newest.keyCheck)
    throw invalidField('encrypted', 'every version must be encrypted with the same key.');
}

const nextRevision = ({ versions }: Revising) => (versions.at(-1)?.revision ?? 1) + 1;

export function refuseConflict(revising: Revising): void {
  const { base, versions, newest } = revising;
  // One shard can show an edit's commit a moment before another does.
  const unseenId = versions.some(({ id }) => id === newest.nextId) ? null : newest.nextId;
  const latestId = unseenId ?? newest.id;
  if (latestId !== base.id) {
    throw new PastewellError(
      'conflict',
      `This is no longer the newest version, so nothing was saved. The newest is ${latestId}.`,
      { latestId },
    );
  }
  if (nextRevision(revising) > MAX_VERSIONS)
    throw invalidField('revises', `a paste can have ${MAX_VERSIONS} versions. Make a new paste.`);
}

/** Says why the insert found that its base had changed. */
export async function refuseLostRace(services: PasteServices, base: Paste): Promise<never> {
  refuseConflict(await readSeries(services, base.id));
  throw new PastewellError('pending', 'This paste was being changed just then. Send it again.');
}

/** The part of a new version's row that is not its own. */
export function inheritedFields(revising: Revising) {
  const { id, seriesId, ownerId, visibility, passwordHash, forkOf } = revising.newest;
  const revision = nextRevision(revising);
  return { seriesId: seriesId ?? id, revision, ownerId, visibility, passwordHash, forkOf };
}
