// What the `pastewell` command asks of a server that has the embedded database. It is no part of
// the API: a backup holds every paste, so even ADMIN_TOKEN is not enough.
import { z } from 'zod';
import { backUp } from '@/lib/backup/back-up';
import { undoExpiriesStep } from '@/lib/backup/undo-expiries';
import { verifyStep } from '@/lib/backup/verify';
import { toWebStream } from '@/lib/infra/byte-streams';
import { sameSecret } from '@/lib/infra/digest';
import { readJson } from '../read-json';
import { json, UNCACHED } from '../responses';
import { type Context, route, segmentAfter } from '../route';
import { noSuchCall } from './unknown';

const id = z.string().regex(/^\w{0,16}$/);
const verifySchema = z.object({ after: id, dryRun: z.boolean() });
const undoSchema = z.object({
  byMs: z.int().positive(),
  after: z.object({ at: z.int(), id }).nullable(),
  dryRun: z.boolean(),
});

function archiveReply({ services }: Context): Response {
  const archive = backUp(services);
  archive.on('error', (error) => services.log.error({ error }, 'A backup failed'));
  const headers = { ...UNCACHED, 'Content-Type': 'application/x-tar' };
  return new Response(toWebStream(archive), { headers });
}

async function runTask(context: Context): Promise<Response> {
  const { services, request, url } = context;
  const given = request.headers.get('authorization') ?? '';
  if (!sameSecret(given, `Bearer ${services.operatorToken}`)) noSuchCall();

  switch (segmentAfter(url, 'operator')) {
    case 'backup':
      return archiveReply(context);
    case 'verify':
      return json(await verifyStep(services, await readJson(context, verifySchema)));
    case 'undo-expiries':
      return json(await undoExpiriesStep(services, await readJson(context, undoSchema)));
    default:
      return noSuchCall();
  }
}

/** `/api/operator/TASK` */
export const operatorRoute = route('api', { POST: runTask }, { unlimited: true });
