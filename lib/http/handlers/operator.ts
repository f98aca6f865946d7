// What the `pastewell` command asks of a server that has the embedded database. It is no part of
// the API: a backup holds every paste, so even ADMIN_TOKEN is not enough.
import { Readable } from 'node:stream';
import { z } from 'zod';
import { recordBackup } from '@/lib/backup/last-backup';
import { toWebStream } from '@/lib/infra/async/byte-streams';
import type { Context } from '../context';
import { noSuchCall } from '../problems';
import { readJson } from '../read-json';
import { json, UNCACHED } from '../responses';
import { group, route } from '../route';

const id = z.string().regex(/^\w{0,16}$/);
const verifySchema = z.object({ after: id, dryRun: z.boolean() });
const undoSchema = z.object({
  byMs: z.int().positive(),
  after: z.object({ at: z.int(), id }).nullable(),
  dryRun: z.boolean(),
});

/** Each loads its code when it runs, since most processes never run one. */
const TASKS: Record<string, (context: Context) => Promise<Response>> = {
  async backup({ services }) {
    const archive = (await import('@/lib/backup/back-up')).backUp(services);
    archive.on('error', (error) => services.log.error({ error }, 'A backup failed'));
    const headers = { ...UNCACHED, 'Content-Type': 'application/x-tar' };
    return new Response(toWebStream(archive), { headers });
  },
  async 'record-backup'({ services }) {
    await recordBackup(services);
    return json({});
  },
  async 'check-database'({ services }) {
    const { checkDatabase } = await import('@/lib/backup/check-database');
    const lines = Readable.from(checkDatabase(services))
      .map((step) => Buffer.from(`${JSON.stringify(step)}\n`))
      .on('error', (error) => services.log.error({ error }, 'A check of the database failed'));
    const headers = { ...UNCACHED, 'Content-Type': 'application/x-ndjson' };
    return new Response(toWebStream(lines), { headers });
  },
  async verify(context) {
    const { verifyStep } = await import('@/lib/backup/verify');
    return json(await verifyStep(context.services, await readJson(context, verifySchema)));
  },
  async 'undo-expiries'(context) {
    const { undoExpiriesStep } = await import('@/lib/backup/undo-expiries');
    return json(await undoExpiriesStep(context.services, await readJson(context, undoSchema)));
  },
};

export const operatorRoutes = group(
  { label: 'api', limit: 'none' },
  route({
    method: 'POST',
    path: '/api/operator/:task',
    caller: 'command',
    handle: (call) => (new Map(Object.entries(TASKS)).get(call.params.task) ?? noSuchCall)(call),
  }),
);
