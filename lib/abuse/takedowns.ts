// The list of takedowns, and undoing many of them at once.
import { pageFrom, positionOf } from '@/lib/infra/db/cursor';
import type { Paste } from '@/lib/infra/db/database';
import type { Position } from '@/lib/infra/db/queries/paging';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { isErased } from '@/lib/pastes/state';
import type { BulkRestore, TakedownQuery } from '@/lib/shared/api/moderation-schemas';
import type { Page, RestoreResult, TakedownItem } from '@/lib/shared/api/moderation-types';
import { isPastewellError } from '@/lib/shared/errors';
import { describeForModerators } from './review';
import { currentPaste, restore } from './rulings';
import type { AbuseServices } from './services';
import { idsToWithhold } from './withheld-ids';

const DEFAULT_PAGE = 50;

const placeOf = ({ id, expiresAt, createdAt }: Paste): Position => ({
  at: expiresAt ?? createdAt,
  id: pasteRef(id),
});

/** A takedown's id is its place in the list, so it names no paste and can be found by index. */
const idAt = ({ at, id }: Position) => `${at.getTime()}-${id}`;

function placeWithId(takedownId: string): Position {
  const [time, id = ''] = takedownId.split('-');
  return { at: new Date(Number(time)), id };
}

async function findPage({ db }: AbuseServices, query: TakedownQuery) {
  const { id, source, actor, banRef, reason, account, restorable } = query;
  const { cursor, limit = DEFAULT_PAGE } = query;
  const olderThan = positionOf(cursor);
  const owner = account === undefined ? undefined : await db.findUser({ username: account });
  if (owner === null) return { items: [], nextCursor: null };

  const exactly = id === undefined ? undefined : placeWithId(id);
  const ids = await db.findTakedowns(
    { exactly, olderThan, source, actor, banRef, reason, ownerId: owner?.id, restorable },
    limit + 1,
  );
  // One that was restored between the two queries has no place, and the page is found again.
  const rows = (await db.findPastes(ids)).filter(({ takedownReason }) => takedownReason !== null);
  if (rows.length < ids.length) return null;
  rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return pageFrom(rows, limit, placeOf);
}

async function pageOfTakedowns(services: AbuseServices, query: TakedownQuery) {
  for (;;) {
    const page = await findPage(services, query);
    if (page) return { ...page, withheld: await idsToWithhold(services, page.items) };
  }
}

/** Newest first. */
export async function listTakedowns(
  services: AbuseServices,
  query: TakedownQuery,
): Promise<Page<TakedownItem>> {
  const { items: pastes, nextCursor, withheld } = await pageOfTakedowns(services, query);
  const origins = await services.db.originsOfTakedowns(pastes.map(({ id }) => id));
  const described = await describeForModerators(services, pastes);
  const items = pastes.map((paste): TakedownItem => {
    const origin = origins.find(({ pasteId }) => pasteId === paste.id);
    const facts = described.get(paste.id);
    return {
      id: idAt(placeOf(paste)),
      pasteId: withheld.has(paste.id) ? null : paste.id,
      title: facts?.title ?? null,
      owner: facts?.owner ?? null,
      actor: origin?.actor ?? '(unknown)',
      source: origin?.source ?? null,
      banRef: origin?.banRef ?? null,
      reason: paste.takedownReason ?? '',
      legal: paste.endReason === 'legal',
      at: placeOf(paste).at.toISOString(),
      restorable: facts?.restorable ?? false,
      erased: isErased(paste),
      priorExpiresAt: facts?.priorExpiresAt ?? null,
    };
  });
  return { items, nextCursor };
}

async function tryToRestore(
  services: AbuseServices,
  actor: string,
  { id, takedownReason, endReason, priorExpiresAt }: Paste,
  seenReason = takedownReason,
): Promise<RestoreResult['outcome']> {
  if (endReason === 'legal') return 'legal';
  const seen = { reason: seenReason, legal: false };
  try {
    await restore(services, actor, id, { seen });
    return (priorExpiresAt?.getTime() ?? Infinity) > services.now() ? 'restored' : 'expired';
  } catch (error) {
    if (!isPastewellError(error)) throw error;
    if (error.facts.field === 'seen') return 'changed';
    if (error.code !== 'gone') throw error;
    return isErased(await currentPaste(services, id)) ? 'erased' : 'deleted';
  }
}

/** One page of them, so that no call runs for long. Legal takedowns are left as they are. */
export async function restoreTakedowns(
  services: AbuseServices,
  actor: string,
  query: BulkRestore,
): Promise<Page<RestoreResult>> {
  const { items: pastes, nextCursor, withheld } = await pageOfTakedowns(services, query);
  const items: RestoreResult[] = [];
  for (const paste of pastes) {
    items.push({
      id: idAt(placeOf(paste)),
      pasteId: withheld.has(paste.id) ? null : paste.id,
      outcome: await tryToRestore(services, actor, paste, query.seenReason),
    });
  }
  return { items, nextCursor };
}
