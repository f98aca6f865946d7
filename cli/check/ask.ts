import http from 'node:http';
import https from 'node:https';
import { collected, sliced } from '@/lib/infra/async/byte-streams';
import { SECOND } from '@/lib/shared/units/duration';

export interface Reply {
  status: number;
  /** The start of its body. */
  text: string;
  location?: string;
}

const ANSWER_WITHIN_MS = 10 * SECOND;

/** Sends a request's headers alone. Not with fetch, which cannot announce a body without sending it. */
export function ask(url: string, options: http.RequestOptions = {}, withinMs = ANSWER_WITHIN_MS) {
  const request = (url.startsWith('https:') ? https : http).request(url, {
    ...options,
    // Some firewalls refuse a request that has none.
    headers: { 'User-Agent': 'Pastewell check', ...options.headers },
    agent: false,
    signal: AbortSignal.timeout(withinMs),
  });
  return new Promise<Reply>((resolve, reject) => {
    request.on('continue', () => resolve({ status: 100, text: '' }));
    request.on('response', (reply) => {
      const { statusCode: status = 0, headers } = reply;
      collected(sliced(reply, { start: 0, end: 199 })).then(
        (start) => resolve({ status, text: String(start).trim(), location: headers.location }),
        reject,
      );
    });
    request.on('error', reject).flushHeaders();
  }).finally(() => request.destroy());
}

export const tookTooLong = (error: unknown) =>
  error instanceof Error && error.name === 'AbortError';
