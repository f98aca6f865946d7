import { auditTrail } from '@/lib/callers/audit';
import { authorIdOf } from '@/lib/pastes/access';
import type { AuditItem } from '@/lib/shared/api/moderation-types';
import type { AbuseServices } from './services';

async function entriesOf(services: AbuseServices, subjectId: string | null | undefined) {
  const items: AuditItem[] = [];
  if (subjectId) for await (const page of auditTrail(services, subjectId)) items.push(...page);
  return items;
}

/** A block made from a paste is recorded under both, and a ban that took it down is its takedown. */
function standsFor(own: AuditItem, other: AuditItem): boolean {
  if (own.actor !== other.actor) return false;
  if (other.action !== 'ban') return own.action === other.action && own.at === other.at;
  return (
    own.action === 'takedown' && own.at >= other.at && !!other.detail?.endsWith(`: ${own.detail}`)
  );
}

/** What was done to a paste, to its hash, and by bans to its account. Oldest first. */
export async function timelineOf(services: AbuseServices, id: string): Promise<AuditItem[]> {
  const [paste] = await services.db.findPastes([id]);
  const own = await entriesOf(services, id);
  if (!paste) return own;

  const ofHash = await entriesOf(services, paste.sha256);
  const ofOwner = await entriesOf(services, authorIdOf(paste));
  const related = [...ofHash, ...ofOwner.filter(({ action }) => ['ban', 'unban'].includes(action))]
    .filter(({ at }) => at >= paste.createdAt.toISOString())
    .filter((item) => !own.some((entry) => standsFor(entry, item)))
    // The hash of a guarded paste is not shown without a recorded look.
    .map((item) => ({ ...item, subject: id }));
  return [...own, ...related].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
