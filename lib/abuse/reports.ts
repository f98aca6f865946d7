import { type Caller, requireUser } from '@/lib/callers/caller';
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import { hmac } from '@/lib/infra/crypto/digest';
import { sendWebhook } from '@/lib/infra/webhook/send';
import { findPaste, isOwner, requireReader } from '@/lib/pastes/access';
import { gone } from '@/lib/pastes/gone';
import { goneReason } from '@/lib/pastes/state';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { MAX_KEPT_DETAILS_CHARACTERS, type NewReport } from '@/lib/shared/api/moderation-schemas';
import type { Client } from '@/lib/callers/client';
import { spend } from '@/lib/callers/limits';
import { refuseBannedAddress } from '@/lib/callers/screen';
import { DAY } from '@/lib/shared/units/duration';
import { eraseDue } from './rulings';
import type { AbuseServices } from './services';

/** Nobody can know what a burn paste holds until it is gone, so its reader has this long to report it. */
const REPORT_AFTER_READING_MS = DAY;

function wasJustRead({ endReason, expiresAt }: Paste, now: number): boolean {
  return endReason === 'burned' && now < (expiresAt?.getTime() ?? 0) + REPORT_AFTER_READING_MS;
}

function withAdded(earlier: string | null, added = ''): string | null {
  if (added.trim() === '' || earlier?.includes(added.trim())) return earlier;
  const details = earlier ? `${earlier}\n\n${added}` : added;
  if (details.length <= MAX_KEPT_DETAILS_CHARACTERS) return details;
  throw invalidField(
    'details',
    `your reports of this paste can hold ${MAX_KEPT_DETAILS_CHARACTERS.toLocaleString('en')} characters in all. Shorten this, or leave it empty.`,
  );
}

/** A repeat reopens the visitor's report and adds to it, so that it still counts once. False if a rival got in first. */
async function save(
  { db, now }: AbuseServices,
  pasteId: string,
  fingerprint: string,
  { reason, details: added }: NewReport,
): Promise<boolean> {
  const earlier = await db.findReportBy(pasteId, fingerprint);
  const details = withAdded(earlier?.details ?? null, added);
  const at = new Date(now());
  if (!earlier)
    return db.insertReports(pasteId, [{ fingerprint, source: 'visitor', reason, details }], at);
  if (earlier.resolvedAt === null && details === earlier.details) return true;
  return db.renewReport(earlier, details, at);
}

/** Queues a paste for a moderator, and does nothing else to it. */
export async function reportPaste(
  services: AbuseServices,
  { caller, client }: { caller: Caller; client: Client },
  id: string,
  report: NewReport,
): Promise<void> {
  requireReader(services.config, caller);
  await spend(services, client, 'reports');
  await refuseBannedAddress(services, client, caller);
  const paste = await findPaste(services, id);
  const ending = goneReason(paste, services.now());
  if (ending && !wasJustRead(paste, services.now())) throw gone(ending);
  // A report lets a moderator look, and nobody else can have seen this one.
  if (paste.visibility === 'private' && !isOwner(caller, paste)) {
    throw new PastewellError(
      'forbidden',
      'This paste is private, so only its owner can report it.',
    );
  }
  if (paste.visibility === 'members') requireUser(caller);
  // Erasing a paste drops its reports, so the erasure that is due comes first.
  if (ending && !paste.erasedAt && !(await eraseDue(services, id)))
    throw new PastewellError('unavailable', 'The report could not be saved. Try again shortly.');
  const fingerprint = hmac(services.secret, 'report', id, report.reason, client.address).slice(
    0,
    22,
  );
  for (let saved = false; !saved;) saved = await save(services, id, fingerprint, report);
}

/** The job behind `report.created`. It sends nothing that a visitor wrote, and no paste's id. */
export async function tellModerators(
  { config, db, now }: AbuseServices,
  event: OutboxEvent,
  signal: AbortSignal,
): Promise<void> {
  const report = config.webhook && (await db.findReport(event.subjectId, event.id));
  if (!config.webhook || !report) return;
  const { id: reportId, source, reason, createdAt } = report;
  const message = {
    fields: { event: 'report.created', reportId, source, reason, createdAt },
    title:
      source === 'visitor'
        ? `A paste was reported as ${reason}`
        : `The ${source} scanner flagged a paste`,
    url: `${config.siteUrl}/admin`,
  };
  await sendWebhook(config.webhook, message, { signal, now });
}
