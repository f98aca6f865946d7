// The jobs that take an ended or edited paste out of the CDN.
import type { Cdn } from '@/lib/infra/cdn/cdn';
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import type { FollowUp } from '@/lib/infra/db/queries/outbox';
import { describeError, pasteRef } from '@/lib/infra/log/log-safety';
import { SECOND } from '@/lib/shared/units/duration';
import { allows } from './audience';
import { purgeTag } from './cache-policy';
import { pasteLinks } from './metadata';
import type { PasteServices } from './services';
import { goneReason } from './state';
import { settleSeries } from './versions/series';

/** Longer than an instance trusts its own cache, with time for a fetch then begun to finish. */
const REFILL_RACE_MS = 4 * SECOND;

/** Only the origin gives these, so the edge had nothing of its own to send. */
const NOT_FROM_A_CACHE = [404, 410, 429, 451];

/** An event records each action once, however often it is tried. */
async function record(
  services: PasteServices,
  event: OutboxEvent,
  action: string,
  cause?: string,
): Promise<void> {
  const { subjectId, id, attempts } = event;
  const detail = cause ?? (attempts > 1 ? `On attempt ${attempts}` : null);
  const at = new Date(services.now());
  await services.db.insertAudit([
    { subjectId, id: `${id}.${action}`, at, action, actor: '(cdn)', detail },
  ]);
}

async function recordingFailure(
  services: PasteServices,
  event: OutboxEvent,
  work: Promise<void>,
): Promise<void> {
  await work.catch(async (error: unknown) => {
    await record(services, event, 'purge-failed', describeError(error).message);
    throw error;
  });
}

async function purgeAndCheck({ config }: PasteServices, cdn: Cdn, id: string): Promise<void> {
  await cdn.purge(purgeTag(id));
  const { url, rawUrl } = pasteLinks(config, id);
  const statuses = await Promise.all([url, rawUrl].map((address) => cdn.statusOf(address)));
  if (statuses.every((status) => NOT_FROM_A_CACHE.includes(status))) return;
  throw new Error(`After a purge, the page and the raw link answer ${statuses.join(' and ')}.`);
}

/** Purging before the caches behind the CDN are right would only have it fetch the paste again. */
async function currentRow(
  { db, cache, now, sharedCache }: PasteServices,
  id: string,
): Promise<Paste | undefined> {
  const [paste] = await db.findPastes([id]);
  if (!paste) return undefined;
  // Other instances may still reach Redis, and their feeds may have missed a slow commit.
  if (sharedCache && !(await sharedCache.raise(paste))) await db.restamp(id, new Date(now()));
  // The row itself is not put in, as it could be a burn that is about to be taken back.
  cache.supersede(paste);
  return paste;
}

/** The job behind `paste.changed`: the page of a version says whether there is a newer one. */
export async function purgeChanged(
  services: PasteServices,
  event: OutboxEvent,
): Promise<FollowUp | void> {
  const startedAt = services.now();
  const paste = await currentRow(services, event.subjectId);
  if (!services.cdn || !paste || !allows(paste).cacheable) return;
  await services.cdn.purge(purgeTag(paste.id));
  const mayBeRefilled = startedAt < event.createdAt.getTime() + REFILL_RACE_MS;
  if (mayBeRefilled) return { topic: 'paste.changed', afterMs: REFILL_RACE_MS };
}

/** The job behind `paste.ended`. */
export async function purgeEnded(
  services: PasteServices,
  event: OutboxEvent,
): Promise<FollowUp | void> {
  const paste = await currentRow(services, event.subjectId);
  if (paste) await settleSeries(services, paste);
  if (!services.cdn || !paste || !allows(paste).cacheable) return;
  await recordingFailure(services, event, services.cdn.purge(purgeTag(paste.id)));
  await record(services, event, 'purge');
  return { topic: 'paste.purged', afterMs: REFILL_RACE_MS };
}

/** The job behind `paste.purged`. A fetch under way during the first purge can refill the edge. */
export async function confirmPurge(services: PasteServices, event: OutboxEvent): Promise<void> {
  const { cdn, log } = services;
  const paste = await currentRow(services, event.subjectId);
  if (!cdn || !paste || !goneReason(paste, services.now())) return;
  await recordingFailure(services, event, purgeAndCheck(services, cdn, paste.id));
  await record(services, event, 'purge-confirmed');
  log.info({ paste: pasteRef(paste.id) }, 'Purge confirmed');
}
