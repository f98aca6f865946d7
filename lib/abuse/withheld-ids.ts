// Whoever has a paste's id can report it, and a report lets a moderator look. So no list gives a
// moderator the id of a guarded paste that nobody has reported or flagged.
import { auditTrail } from '@/lib/callers/audit';
import type { Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { allows } from '@/lib/pastes/audience';
import { isErased } from '@/lib/pastes/state';
import type { AuditItem } from '@/lib/shared/api/moderation-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import type { AbuseServices } from './services';

/** One that has ended is withheld too, since an expiry or a takedown can be undone. */
export async function idsToWithhold({ db }: AbuseServices, pastes: Paste[]): Promise<Set<string>> {
  const guarded = pastes.filter((paste) => !allows(paste).openedByLink && !isErased(paste));
  const ids = new Set(guarded.map(({ id }) => id));
  if (ids.size > 0) for (const id of await db.reportedAmong([...ids])) ids.delete(id);
  return ids;
}

/** The whole audit record. A ban or an undone expiry puts pastes in it that nobody has reported. */
export async function* exportedAudit(
  services: AbuseServices,
  since?: Date,
): AsyncIterable<AuditItem[]> {
  for await (const page of auditTrail(services, undefined, since)) {
    const ids = new Set(page.map(({ subject }) => subject).filter(isPasteId));
    const withheld = await idsToWithhold(services, await services.db.findPastes([...ids]));
    yield page.map((item) =>
      withheld.has(item.subject) ? { ...item, subject: `(paste ${pasteRef(item.subject)})` } : item,
    );
  }
}
