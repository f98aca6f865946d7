// The audit record's copy in the log, which is shipped and kept where no secret may be.
import type { Database, OutboxEvent } from '@/lib/infra/db/database';
import { type Logger, logDurably } from '@/lib/infra/log/log';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { maskTypedText } from '@/lib/infra/log/typed-text';
import type { CallerServices } from './services';

type Dependencies = CallerServices & { log: Logger; db: Database };

/** A user's id, a SHA-256 or the name of a list. Any other subject is hashed, as a paste's id is. */
const OPEN_SUBJECT = /^(?:[\da-f-]{36}|[\da-f]{64}|bans|blocklist|invites)$/;

/** A public paste's id has the form of any word of eight letters, so only the database can tell. */
const SHORT_ID = /(?<![A-Za-z\d])[A-Za-z][A-Za-z\d]{7}(?![A-Za-z\d])/g;

async function safeDetail({ config, db }: Dependencies, detail: string): Promise<string> {
  const { adminToken } = config;
  const text = maskTypedText(adminToken ? detail.replaceAll(adminToken, '[secret]') : detail);
  const words = text.match(SHORT_ID);
  if (!words) return text;
  const ids = new Set((await db.findPastes(words)).map(({ id }) => id));
  return text.replace(SHORT_ID, (word) => (ids.has(word) ? '[id]' : word));
}

/** The job behind `audit.recorded`. After a crash it may repeat a line, which has the same id. */
export async function logAuditEntry(services: Dependencies, event: OutboxEvent): Promise<void> {
  const entry = await services.db.findAuditOf(event);
  if (!entry) return;
  const { id, at, action, actor, subjectId, detail, banRef } = entry;
  const audit = {
    id,
    at,
    action,
    actor,
    ...(OPEN_SUBJECT.test(subjectId) ? { subject: subjectId } : { paste: pasteRef(subjectId) }),
    detail: detail === null ? undefined : await safeDetail(services, detail),
    banRef: banRef ?? undefined,
  };
  await logDurably(services.log, { audit }, 'Audit entry');
}
