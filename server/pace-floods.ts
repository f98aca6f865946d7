// However little a refusal costs, a thousand connections that ask again at once fill the event loop.
import type { RequestListener } from 'node:http';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import type { Config } from '@/lib/infra/config/config';
import { SECOND } from '@/lib/shared/units/duration';
import { isRead } from './request-log';

/** Enough for many first visits at once, with all their scripts. */
const LEAST_PER_SECOND = 300;

/** An address that asks in one second for more than its whole read limit waits for each reply. */
export function paceFloods({ limits }: Config, handle: RequestListener): RequestListener {
  if (!limits.reads) return handle;
  const mostPerSecond = Math.max(LEAST_PER_SECOND, limits.reads.limit);
  const counts = new Map<string, number>();

  function count(address: string): void {
    if (counts.size === 0) setTimeout(() => counts.clear(), SECOND).unref();
    counts.set(address, (counts.get(address) ?? 0) + 1);
  }

  return (request, response) => {
    const address = String(request.headers[CLIENT_HEADER]);
    // A write that succeeds has limits of its own, or comes from the job queue.
    if (isRead(request.method)) count(address);
    else
      response.once(
        'close',
        () => (response.writableEnded && response.statusCode < 400) || count(address),
      );
    if ((counts.get(address) ?? 0) <= mostPerSecond) return handle(request, response);
    // Each waits a different time, or they would all come back together.
    const waitMs = (1 + Math.random()) * SECOND;
    setTimeout(() => request.socket.destroyed || handle(request, response), waitMs);
  };
}
