// What a moderator reads: the queue, and what is known of one paste.
import type { Paste, Report as ReportRow } from '@/lib/infra/db/database';
import { authorIdOf } from '@/lib/pastes/access';
import { allows, audienceOf } from '@/lib/pastes/audience';
import { pasteLinks } from '@/lib/pastes/metadata';
import { isErased, type PasteState, stateOf } from '@/lib/pastes/state';
import { versionsOf } from '@/lib/pastes/versions/series';
import { REPORTS_SHOWN } from '@/lib/shared/limits';
import type {
  ModeratedPaste,
  ModeratedVersions,
  Page,
  QueueItem,
  Report,
} from '@/lib/shared/api/moderation-types';
import { pageFrom, type Paging, positionOf } from '@/lib/infra/db/cursor';
import { currentPaste } from './rulings';
import type { AbuseServices } from './services';

const DEFAULT_PAGE = 50;

function describeReport({
  id,
  pasteId,
  source,
  reason,
  details,
  files,
  createdAt,
  resolvedAt,
}: ReportRow): Report {
  return {
    id,
    pasteId,
    source,
    reason,
    details,
    files,
    createdAt: createdAt.toISOString(),
    resolvedAt: resolvedAt?.toISOString() ?? null,
  };
}

const STATE_NAMES = {
  reserved: 'uploading',
  live: 'live',
  held: 'held',
  readable: 'live',
} as const;
const nameOf = (state: PasteState) => ('reason' in state ? state.reason : STATE_NAMES[state.is]);

export async function describeForModerators(
  services: AbuseServices,
  pastes: Paste[],
): Promise<Map<string, ModeratedPaste>> {
  const owners = await services.db.usernamesOf(pastes.flatMap(({ ownerId }) => ownerId ?? []));
  const ownerOf = (paste: Paste) => owners.find(({ id }) => id === paste.ownerId)?.username ?? null;
  const describe = (paste: Paste): ModeratedPaste => ({
    id: paste.id,
    url: pasteLinks(services.config, paste.id).url,
    state: nameOf(stateOf(paste, services.now())),
    ...audienceOf(paste),
    title: allows(paste).openedByLink ? paste.title : null,
    sha256: allows(paste).openedByLink ? paste.sha256 : null,
    size: paste.size,
    fileCount: paste.fileNames?.split('\n').length ?? null,
    revision: paste.revision,
    keyCheck: paste.keyCheck,
    // Whoever was sent a paste did not make it, and is not to be banned for it.
    owner: authorIdOf(paste) && ownerOf(paste),
    addressKnown: paste.creatorHash !== null,
    takedownReason: paste.takedownReason,
    restorable: paste.restorable && !isErased(paste) && (!paste.ownerId || ownerOf(paste) !== null),
    erased: paste.erasedAt !== null,
    createdAt: paste.createdAt.toISOString(),
    expiresAt: paste.expiresAt?.toISOString() ?? null,
    priorExpiresAt: paste.priorExpiresAt?.toISOString() ?? null,
    eraseAt: paste.eraseAt?.toISOString() ?? null,
  });
  return new Map(pastes.map((paste) => [paste.id, describe(paste)]));
}

export async function listReports(
  { db }: AbuseServices,
  { limit = DEFAULT_PAGE, cursor }: Paging,
): Promise<Page<Report>> {
  const rows = await db.listOpenReports(positionOf(cursor), limit + 1);
  const { items, nextCursor } = pageFrom(rows, limit, ({ createdAt, id }) => ({
    at: createdAt,
    id,
  }));
  return { items: items.map(describeReport), nextCursor };
}

export async function listQueue(
  services: AbuseServices,
  { limit = DEFAULT_PAGE, cursor }: Paging,
): Promise<Page<QueueItem>> {
  const { db } = services;
  const queued = await db.listQueue(positionOf(cursor), limit + 1);
  const { items: entries, nextCursor } = pageFrom(queued, limit, (entry) => entry);
  const pastes = await describeForModerators(
    services,
    await db.findPastes(entries.map(({ id }) => id)),
  );
  const items: QueueItem[] = [];
  for (const { id, openReports } of entries) {
    const paste = pastes.get(id);
    if (paste)
      items.push({
        paste,
        openReports,
        reports: (await db.reportsOf(id, true, REPORTS_SHOWN)).map(describeReport),
      });
  }
  return { items, nextCursor };
}

export async function lookUp(services: AbuseServices, id: string): Promise<QueueItem> {
  const { db } = services;
  const [paste] = (
    await describeForModerators(services, [await currentPaste(services, id)])
  ).values();
  const reports = (await db.reportsOf(id, false, REPORTS_SHOWN)).map(describeReport);
  return { paste: paste as ModeratedPaste, openReports: await db.countOpenReports(id), reports };
}

/** Ended ones too, oldest first. */
export async function lookUpVersions(
  services: AbuseServices,
  id: string,
): Promise<ModeratedVersions> {
  const versions = await versionsOf(services, await currentPaste(services, id));
  const reported = await services.db.reportedAmong(versions.map((version) => version.id));
  const described = await describeForModerators(services, versions);
  return {
    items: [...described.values()].map((paste) => ({
      paste,
      reported: reported.includes(paste.id),
    })),
  };
}
