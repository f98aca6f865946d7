import type { RouteLabel } from '@/lib/http/labels';
import type { Logger } from '@/lib/infra/log/log';
import { SECOND } from '@/lib/shared/units/duration';

export const WINDOW_MS = 10 * SECOND;
/** For each status apart, so that a flood of one refusal hides no other. */
export const FAILURES_PER_WINDOW = 100;

export interface EndedRequest {
  requestId?: string;
  method: string;
  route: RouteLabel;
  status: number;
  ms: number;
}

export const isRead = (method = '') =>
  method === 'GET' || method === 'HEAD' || method === 'OPTIONS';

/** One line for each request but a successful read. Failures past a limit are only counted. */
export function requestLog(log: Logger): (request: EndedRequest) => void {
  const failures = new Map<number, number>();

  function closeWindow(): void {
    for (const [status, count] of failures) {
      const requests = count - FAILURES_PER_WINDOW;
      if (requests > 0) log.warn({ status, requests }, 'Requests were left out of the log');
    }
    failures.clear();
  }

  function hasRoomFor(status: number): boolean {
    if (failures.size === 0) setTimeout(closeWindow, WINDOW_MS).unref();
    const count = (failures.get(status) ?? 0) + 1;
    failures.set(status, count);
    return count <= FAILURES_PER_WINDOW;
  }

  return (request) => {
    if (request.status < 400 ? isRead(request.method) : !hasRoomFor(request.status)) return;
    log.info({ ...request, ms: Math.round(request.ms * 10) / 10 }, 'Request');
  };
}
