// What a moderator reads: the queue, and what is known of one paste.
import type { Paste, Report as ReportRow } from '@/lib/infra/db/database';
import type { Services } from '@/lib/infra/services';
import { isEncrypted, isProtected } from '@/lib/pastes/audience';
import { goneReason } from '@/lib/pastes/lifecycle';
import { pasteLinks } from '@/lib/pastes/metadata';
import {
  type ModeratedPaste,
  type Page,
  type QueueItem,
  type Report,
  REPORTS_SHOWN,
} from '@/lib/shared/moderation-types';
import { cursorAt, type Paging, positionOf } from './cursor';
import { currentPaste } from './rulings';

const DEFAULT_PAGE = 50;

function describeReport({
  id,
  pasteId,
  source,
  reason,
  details,
  createdAt,
  resolvedAt,
}: ReportRow): Report {
  return {
    id,
    pasteId,
    source,
    reason,
    details,
    createdAt: createdAt.toISOString(),
    resolvedAt: resolvedAt?.toISOString() ?? null,
  };
}

export async function describeForModerators(
  services: Services,
  pastes: Paste[],
): Promise<Map<string, ModeratedPaste>> {
  const owners = await services.db.usernamesOf(pastes.flatMap(({ ownerId }) => ownerId ?? []));
  const describe = (paste: Paste): ModeratedPaste => ({
    id: paste.id,
    url: pasteLinks(services.config, paste.id).url,
    state:
      goneReason(paste, services.now()) ??
      (paste.pending ? 'uploading' : paste.held ? 'held' : 'live'),
    visibility: paste.visibility,
    burn: paste.burn,
    passwordProtected: paste.passwordHash !== null,
    encrypted: isEncrypted(paste),
    title: isProtected(paste) ? null : paste.title,
    sha256: isProtected(paste) ? null : paste.sha256,
    size: paste.size,
    owner: owners.find(({ id }) => id === paste.ownerId)?.username ?? null,
    addressKnown: paste.creatorHash !== null,
    takedownReason: paste.takedownReason,
    restorable: paste.restorable && !paste.eraseClaimedAt,
    erased: paste.erasedAt !== null,
    createdAt: paste.createdAt.toISOString(),
    expiresAt: paste.expiresAt?.toISOString() ?? null,
    eraseAt: paste.eraseAt?.toISOString() ?? null,
  });
  return new Map(pastes.map((paste) => [paste.id, describe(paste)]));
}

export async function listReports(
  { db }: Services,
  { limit = DEFAULT_PAGE, cursor }: Paging,
): Promise<Page<Report>> {
  const rows = await db.listOpenReports(positionOf(cursor), limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(describeReport),
    nextCursor: cursorAt(last && { at: last.createdAt, id: last.id }),
  };
}

export async function listQueue(
  services: Services,
  { limit = DEFAULT_PAGE, cursor }: Paging,
): Promise<Page<QueueItem>> {
  const { db } = services;
  const entries = await db.listQueue(positionOf(cursor), limit + 1);
  const pastes = await describeForModerators(
    services,
    await db.findPastes(entries.map(({ id }) => id)),
  );
  const items: QueueItem[] = [];
  for (const { id, openReports } of entries.slice(0, limit)) {
    const paste = pastes.get(id);
    if (paste)
      items.push({
        paste,
        openReports,
        reports: (await db.reportsOf(id, true, REPORTS_SHOWN)).map(describeReport),
      });
  }
  return { items, nextCursor: cursorAt(entries.length > limit ? entries[limit - 1] : undefined) };
}

export async function lookUp(services: Services, id: string): Promise<QueueItem> {
  const { db } = services;
  const [paste] = (
    await describeForModerators(services, [await currentPaste(services, id)])
  ).values();
  const reports = (await db.reportsOf(id, false, REPORTS_SHOWN)).map(describeReport);
  return { paste: paste as ModeratedPaste, openReports: await db.countOpenReports(id), reports };
}
