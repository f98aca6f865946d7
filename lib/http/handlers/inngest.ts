import { PastewellError } from '@/lib/shared/errors';
import { MIB } from '@/lib/shared/units/size';
import type { Context } from '../context';
import { withBody } from '../read-body';
import { UNCACHED } from '../responses';
import { group, route } from '../route';

const MAX_CALL_BYTES = MIB;

async function passToQueue(context: Context): Promise<Response> {
  const { services, request, url } = context;
  const { queue } = services;
  if (!queue) throw new PastewellError('not_found', 'Inngest is not enabled on this instance.');

  const { method, headers } = request;
  const serve = (bytes: Uint8Array<ArrayBuffer>) =>
    queue.serve(new Request(url, { method, headers, body: bytes.length > 0 ? bytes : null }));
  // The SDK reads a body to its end before it checks the signature. A crowd of uploads must not
  // keep out the call that scans them, so it draws on the other budget.
  const reply = await withBody(context, MAX_CALL_BYTES, serve, services.budgets.smallBodyBytes);
  const replyHeaders = { ...Object.fromEntries(reply.headers), ...UNCACHED };
  return new Response(await reply.text(), { status: reply.status, headers: replyHeaders });
}

export const inngestRoutes = group(
  { label: 'queue', limit: 'none', mounts: 'all' },
  route({
    method: ['GET', 'POST', 'PUT'],
    path: '/api/inngest',
    caller: 'unchecked',
    handle: passToQueue,
  }),
);
