import { Readable } from 'node:stream';
import { auditTrail } from '@/lib/callers/audit';
import { toWebStream } from '@/lib/infra/byte-streams';
import { findPaste } from '@/lib/pastes/access';
import { auditExportSchema, auditQuerySchema } from '@/lib/shared/moderation-schemas';
import type { AuditItem } from '@/lib/shared/moderation-types';
import { isPasteId } from '@/lib/shared/paste-id';
import { authenticateModerator } from '../authenticate';
import { readQuery } from '../read-json';
import { json, UNCACHED } from '../responses';
import { type Context, route, segmentAfter } from '../route';

function jsonLines({ request }: Context, pages: AsyncIterable<AuditItem[]>): Response {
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

/** `/api/v1/admin/audit` */
export const auditRoute = route('api', {
  async GET(context) {
    await authenticateModerator(context);
    const { since } = readQuery(context, auditExportSchema);
    return jsonLines(
      context,
      auditTrail(context.services, undefined, since ? new Date(since) : undefined),
    );
  },
});

/** `/api/v1/admin/pastes/ID/audit`. The record can outlive the paste's row. */
export const pasteAuditRoute = route('api', {
  async GET(context) {
    const { services, url } = context;
    await authenticateModerator(context);
    const id = segmentAfter(url, 'pastes');
    if (!isPasteId(id)) await findPaste(services, id);
    const trail = auditTrail(services, id);
    if (readQuery(context, auditQuerySchema).format === 'jsonl') return jsonLines(context, trail);

    const items: AuditItem[] = [];
    for await (const page of trail) items.push(...page);
    if (items.length === 0) await findPaste(services, id);
    return json({ items });
  },
});
