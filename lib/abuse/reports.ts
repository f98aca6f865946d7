import { createHmac } from 'node:crypto';
import type { Caller } from '@/lib/callers/caller';
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import { hmac } from '@/lib/infra/crypto/digest';
import { reasonOf } from '@/lib/infra/system-error';
import { findPaste, gone, isOwner } from '@/lib/pastes/access';
import { goneReason } from '@/lib/pastes/state';
import { PastewellError } from '@/lib/shared/errors';
import type { NewReport } from '@/lib/shared/api/moderation-schemas';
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

/** Queues a paste for a moderator, and does nothing else to it. */
export async function reportPaste(
  services: AbuseServices,
  { caller, client }: { caller: Caller; client: Client },
  id: string,
  { reason, details }: NewReport,
): Promise<void> {
  await spend(services, client, 'reports');
  await refuseBannedAddress(services, client, caller);
  const paste = await findPaste(services, id);
  const ending = goneReason(paste, services.now());
  if (ending && !wasJustRead(paste, services.now())) throw gone(ending);
  // A report lets a moderator look, and nobody else can have seen this one.
  if (paste.visibility === 'private' && !isOwner(caller, paste)) {
    throw new PastewellError(
      'forbidden',
      'This paste is private, so only its owner can have read it.',
    );
  }
  // Erasing a paste drops its reports, so the erasure that is due comes first.
  if (ending && !paste.erasedAt && !(await eraseDue(services, id)))
    throw new PastewellError('unavailable', 'The report could not be saved. Try again shortly.');
  const fingerprint = hmac(services.secret, 'report', id, reason, client.address).slice(0, 22);
  const report = { fingerprint, source: 'visitor', reason, details: details ?? null };
  await services.db.insertReports(id, [report], new Date(services.now()));
}

/** The job behind `report.created`. It sends nothing that a visitor wrote, and no paste's id. */
export async function tellModerators(
  { config, db }: AbuseServices,
  event: OutboxEvent,
  signal: AbortSignal,
): Promise<void> {
  const report = config.webhook && (await db.findReport(event.subjectId, event.id));
  if (!config.webhook || !report) return;
  const { id: reportId, source, reason, createdAt } = report;
  const url = `${config.siteUrl}/admin`;
  const text = `${source === 'visitor' ? `A paste was reported as ${reason}` : `The ${source} scanner flagged a paste`}: ${url}`;
  // Slack and its likes read `text`, and Discord `content`.
  const body = JSON.stringify({
    event: 'report.created',
    reportId,
    source,
    reason,
    createdAt,
    url,
    text,
    content: text,
  });

  const { secret } = config.webhook;
  const headers = {
    'Content-Type': 'application/json',
    ...(secret && {
      'X-Pastewell-Signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    }),
  };
  const reply = await fetch(config.webhook.url, {
    method: 'POST',
    headers,
    body,
    signal,
    redirect: 'error',
  }).catch((error: Error) => {
    // Its own message could quote the address, which is often a secret.
    throw new Error(
      `The webhook cannot be reached: ${error.cause ? reasonOf(error.cause) : error.name}`,
    );
  });
  await reply.body?.cancel();
  if (!reply.ok) throw new Error(`The webhook answered ${reply.status}.`);
}
