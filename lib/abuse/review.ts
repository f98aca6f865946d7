// What a moderator reads: the queue, one paste, and its text.
import type { Paste, Report as ReportRow } from '@/lib/infra/db/database';
import { entryOf } from '@/lib/infra/db/queries/audit-queries';
import type { Position } from '@/lib/infra/db/queries/paging';
import type { Services } from '@/lib/infra/services';
import { gone } from '@/lib/pastes/access';
import { isEncrypted, isProtected } from '@/lib/pastes/audience';
import { bodyStartUncached } from '@/lib/pastes/body';
import { goneReason } from '@/lib/pastes/lifecycle';
import { pasteLinks } from '@/lib/pastes/metadata';
import { decodeText } from '@/lib/shared/decode-text';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type {
  ModeratedPaste,
  Page,
  Preview,
  QueueItem,
  Report,
} from '@/lib/shared/moderation-types';
import { KIB } from '@/lib/shared/size';
import { act } from './audit';
import { currentPaste } from './rulings';

const DEFAULT_PAGE = 50;
const REPORTS_SHOWN = 20;
const PREVIEW_BYTES = 64 * KIB;

interface Paging {
  limit?: number;
  cursor?: string;
}

function positionOf(cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, time, id] =
    /^(\d{1,14})\.([\w-]{8,36})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (id === undefined) throw invalidField('cursor', 'expected the nextCursor of the page before.');
  return { at: new Date(Number(time)), id };
}

function cursorAt(position: Position | undefined): string | null {
  return position
    ? Buffer.from(`${position.at.getTime()}.${position.id}`).toString('base64url')
    : null;
}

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

/** The one read that passes `openPaste` by. It never burns, and what is guarded is recorded first. */
export async function preview(services: Services, actor: string, id: string): Promise<Preview> {
  const { db } = services;
  const paste = await currentPaste(services, id);
  const reason = goneReason(paste, services.now());
  if (reason && (paste.takedownReason === null || paste.eraseClaimedAt)) throw gone(reason);
  if (isProtected(paste)) {
    if ((await db.reportsOf(id, false, 1)).length === 0) {
      throw new PastewellError(
        'forbidden',
        'A private, password or burn paste can be looked at only once it is reported or flagged.',
      );
    }
    await db.insertAudit([entryOf(id, act(services, actor, 'view'))]);
  }

  const { title, sha256, charset, size } = paste;
  const text =
    charset && decodeText(await bodyStartUncached(services, paste, PREVIEW_BYTES), charset);
  return { title, sha256, text, truncated: text !== null && size > PREVIEW_BYTES };
}
