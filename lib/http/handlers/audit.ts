import { Readable } from 'node:stream';
import { z } from 'zod';
import { exportedAudit } from '@/lib/abuse/withheld-ids';
import { auditTrail } from '@/lib/callers/audit';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import { findPaste } from '@/lib/pastes/access';
import { auditExportSchema, auditQuerySchema } from '@/lib/shared/api/moderation-schemas';
import { type AuditItem, auditItem } from '@/lib/shared/api/moderation-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { readQuery } from '../read-json';
import { UNCACHED } from '../responses';
import { describedBy, group, operation } from '../route';

function jsonLines(request: Request, pages: AsyncIterable<AuditItem[]>): Response {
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
    summary: 'Get what was done to a paste',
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
      const trail = auditTrail(services, id);
      if (readQuery(call, auditQuerySchema).format === 'jsonl') return jsonLines(request, trail);

      const items: AuditItem[] = [];
      for await (const page of trail) items.push(...page);
      if (items.length === 0) await findPaste(services, id);
      return { items };
    },
  }),

  operation({
    id: 'exportAudit',
    method: 'GET',
    path: '/api/v1/admin/audit',
    summary: 'Download the audit trail',
    description:
      'One AuditItem on each line. It withholds the id of a private, password or burn paste that nobody has reported or flagged.',
    caller: 'moderator',
    query: auditExportSchema,
    reply: 'application/jsonl',
    handle: ({ services, request, query: { since } }) =>
      jsonLines(request, exportedAudit(services, since)),
  }),
);
