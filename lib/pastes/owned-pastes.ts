import pLimit from 'p-limit';
import { sessionEnded } from '@/lib/callers/caller';
import { pageFrom, positionOf } from '@/lib/infra/db/cursor';
import type { Paste } from '@/lib/infra/db/database';
import type { Position } from '@/lib/infra/db/queries/paging';
import type { PasteFilter } from './queries/owned';
import type { ListQuery } from '@/lib/shared/api/account-schemas';
import type { PasteList, PasteMetadata } from '@/lib/shared/api/api-types';
import { invalidField } from '@/lib/shared/errors';
import { findLanguage } from '@/lib/shared/languages/languages';
import { MAX_PREVIEWS_PER_CALL } from '@/lib/shared/limits';
import { holdsDeleteToken } from './access';
import type { PasteServices } from './services';
import { goneReason } from './state';
import { overQuota } from './terms';
import { undoAllDoubtfulViews } from './doubtful-views';
import { endingNow } from './lifecycle';
import { describePaste, makerFacts } from './metadata';
import { listedLines } from './preview';
import { spreadChanges } from './spread-change';
import { deleteSeries } from './versions/series';

const DEFAULT_PAGE = 50;
const BATCH = 500;
const PREVIEWS_AT_ONCE = 5;

export const positionOfPaste = ({ createdAt, id }: Paste): Position => ({ at: createdAt, id });

export async function describeListed(
  services: PasteServices,
  paste: Paste,
  { preview, ended = false }: ListQuery,
): Promise<PasteMetadata> {
  return {
    ...describePaste(services.config, paste, ended),
    ...makerFacts(paste),
    ...(preview && { firstLines: paste.pending ? null : await listedLines(services, paste) }),
  };
}

async function pageOf(
  services: PasteServices,
  filter: PasteFilter,
  query: ListQuery,
): Promise<PasteList> {
  const { limit: wanted = DEFAULT_PAGE, cursor, preview } = query;
  const limit = preview ? Math.min(wanted, MAX_PREVIEWS_PER_CALL) : wanted;
  const after = positionOf(cursor);
  const rows = await services.db.listPastes(
    { ...filter, after },
    limit + 1,
    new Date(services.now()),
  );
  const { items, nextCursor } = pageFrom(rows, limit, positionOfPaste);
  const described = await pLimit(PREVIEWS_AT_ONCE).map(items, (paste) =>
    describeListed(services, paste, query),
  );
  return { items: described, nextCursor };
}

export function filterOf(ownerId: string, query: ListQuery): PasteFilter {
  const { title, visibility, unfinished, request, ended } = query;
  const syntax = query.syntax === undefined ? undefined : findLanguage(query.syntax);
  if (syntax === null) throw invalidField('syntax', 'expected a language, alias or extension.');
  const kept = ended && (['q', 'title', 'syntax'] as const).find((name) => query[name]);
  if (kept) throw invalidField(kept, 'nothing of that is kept once a paste has ended.');
  return { ownerId, title, syntax, visibility, unfinished, request, ended };
}

/** An owner sees the titles of their password and burn pastes here, to be able to tell them apart. */
export function listOwnPastes(
  services: PasteServices,
  ownerId: string,
  query: ListQuery,
): Promise<PasteList> {
  return pageOf(services, filterOf(ownerId, query), query);
}

/** Only pastes whose links are no secret, and which a stranger could open now. */
export function listPublicPastes(
  services: PasteServices,
  ownerId: string,
  paging: ListQuery,
): Promise<PasteList> {
  return pageOf(services, { ownerId, visibility: 'public', openOnly: true }, paging);
}

export async function* everyPasteOf(
  services: PasteServices,
  ownerId: string,
): AsyncIterable<Paste> {
  let after: Position | undefined;
  do {
    const rows = await services.db.listPastes(
      { ownerId, after, everyVersion: true },
      BATCH,
      new Date(services.now()),
    );
    yield* rows;
    const last = rows[BATCH - 1];
    after = last && positionOfPaste(last);
  } while (after);
}

/** Whether or not a change reports success, the cache may no longer match these rows. */
function forgetting<T>(services: PasteServices, ids: string[], change: Promise<T>): Promise<T> {
  return change.finally(() => spreadChanges(services, ids));
}

const seriesIdsOf = (pastes: Paste[]) => [
  ...new Set(pastes.flatMap(({ seriesId }) => seriesId ?? [])),
];

/** Returns those that were the owner's and are now deleted, with all their versions. The rest are left alone. */
export async function deleteOwnPastes(
  services: PasteServices,
  ownerId: string,
  ids: string[],
): Promise<string[]> {
  await undoAllDoubtfulViews(services);
  const now = services.now();
  const deleted = await forgetting(
    services,
    ids,
    services.db.endOwnedPastes(ownerId, ids, endingNow('deleted', now), new Date(now)),
  );
  // Not only those just deleted, so that a retry finishes what a failure left.
  const own = (await services.db.findPastes(ids)).filter((paste) => paste.ownerId === ownerId);
  await deleteSeries(services, seriesIdsOf(own));
  return deleted;
}

/** The job behind `user.deleted`. */
export async function endAllPastesOf(
  services: PasteServices,
  ownerId: string,
  signal?: AbortSignal,
): Promise<void> {
  await undoAllDoubtfulViews(services);
  for (;;) {
    signal?.throwIfAborted();
    const ids = await services.db.unendedPasteIds(ownerId, BATCH);
    if (ids.length === 0) return;
    await deleteOwnPastes(services, ownerId, ids);
  }
}

/** A delete token shows who made an anonymous paste. Returns those that are now the owner's, with all their versions. */
export async function claimPastes(
  services: PasteServices,
  ownerId: string,
  claims: { id: string; deleteToken: string }[],
): Promise<string[]> {
  const { config, db } = services;
  const now = services.now();
  const named = await db.findPastes(claims.map(({ id }) => id));
  const seriesIds = seriesIdsOf(named);
  const versions = seriesIds.length === 0 ? [] : await db.findVersions(seriesIds);
  const seriesOf = (paste: Paste) =>
    paste.seriesId ? versions.filter(({ seriesId }) => seriesId === paste.seriesId) : [paste];
  const isLive = (paste: Paste) => !goneReason(paste, now);
  const proven = named.filter(
    (paste) =>
      isLive(paste) &&
      claims.some(
        ({ id, deleteToken }) =>
          id === paste.id && seriesOf(paste).some((each) => holdsDeleteToken(each, deleteToken)),
      ),
  );

  const ids = [...new Set(proven.flatMap(seriesOf))].filter(isLive).map(({ id }) => id);
  const claimed = await forgetting(
    services,
    ids,
    db.claimPastes(ownerId, ids, config.accountQuotaBytes, new Date(now)),
  );
  if (claimed === 'over_quota') throw overQuota(config);
  if (claimed === 'owner_gone') throw sessionEnded();
  return proven
    .filter((paste) => paste.ownerId === ownerId || claimed.includes(paste.id))
    .map(({ id }) => id);
}
