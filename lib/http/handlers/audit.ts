import { Readable } from 'node:stream';
import { z } from 'zod';
import { timelineOf } from '@/lib/abuse/timeline';
import { exportedAudit } from '@/lib/abuse/withheld-ids';
import { accountActivity } from '@/lib/callers/audit';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import { findPaste } from '@/lib/pastes/access';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import { pageOf } from '@/lib/shared/api/api-types';
import { auditExportSchema, auditQuerySchema } from '@/lib/shared/api/moderation-schemas';
import { type AuditItem, auditItem } from '@/lib/shared/api/moderation-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { readQuery } from '../read-json';
import { UNCACHED } from '../responses';
import { describedBy, group, operation } from '../route';

function jsonLines(request: Request, pages: AsyncIterable<AuditItem[]> | AuditItem[][]): Response {
  async function* lines() {
    for await (const page of pages)
      yield Buffer.from(page.map((item) => `${JSON.stringify(item)}\n`).join(''));
  }
  const headers = {
    ...UNCACHED,
    'Content-Type': 'application/jsonl',
    'Content-Disposition': 'attachment; filename="audit.jsonl"',
  };
  return new Response(request.method === 'HEAD' ? null : toWebStream(Readable.from(lines())), {
    headers,
  });
}

export const auditRoutes = group(
  { section: 'Moderation', label: 'admin', compressed: true },

  operation({
    id: 'getPasteAudit',
    method: 'GET',
    path: '/api/v1/admin/pastes/:id/audit',
    summary: "Get a paste's timeline",
    description:
      'What was done to the paste, oldest first, with blocks of its hash and bans of its author.',
    caller: 'moderator',
    query: describedBy(auditQuerySchema),
    reply: z.object({ items: z.array(auditItem) }),
    orAs: 'application/jsonl',
    errors: ['not_found'],
    async handle(call) {
      const {
        services,
        request,
        params: { id },
      } = call;
      // The record can outlive the paste's row, so the row is asked for only to refuse.
      if (!isPasteId(id)) await findPaste(services, id);
      const { format } = readQuery(call, auditQuerySchema);
      const items = await timelineOf(services, id);
      if (format === 'jsonl') return jsonLines(request, [items]);
      if (items.length === 0) await findPaste(services, id);
      return { items };
    },
  }),

  operation({
    id: 'listAccountActivity',
    method: 'GET',
    path: '/api/v1/admin/audit/accounts',
    summary: 'List what was done to accounts',
    description: 'Bans, role changes, reset links, password resets and invitations, newest first.',
    caller: 'moderator',
    query: pagingSchema,
    reply: pageOf(auditItem),
    handle: ({ services, query }) => accountActivity(services, query),
  }),

  operation({
    id: 'exportAudit',
    method: 'GET',
    path: '/api/v1/admin/audit',
    summary: 'Download the audit record',
    description:
      "One [AuditItem](#AuditItem) on each line. A private, members', password or view-limited paste that nobody has reported or flagged appears as `(paste REF)`, and not by its id.",
    caller: 'moderator',
    query: auditExportSchema,
    reply: 'application/jsonl',
    handle: ({ services, request, query: { since } }) =>
      jsonLines(request, exportedAudit(services, since)),
  }),
);
