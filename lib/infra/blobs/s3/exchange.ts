// One HTTP request and its whole reply, within S3's time limits.
import http from 'node:http';
import https from 'node:https';
import { MAX_SOCKETS, stalled } from './client';

export interface Reply {
  statusCode: number;
  headers: http.IncomingHttpHeaders;
  body: Buffer;
}

export interface TimeLimits {
  /** Until the reply's headers arrive. */
  replyMs: number;
  /** Between two pieces of its body. */
  stallMs: number;
}

const KEPT_OPEN = { keepAlive: true, maxSockets: MAX_SOCKETS };
const PLAIN = { send: http.request, agent: new http.Agent(KEPT_OPEN) };
const SECURE = { send: https.request, agent: new https.Agent(KEPT_OPEN) };

/** The SDK retries an error of this name. */
const timedOut = (limitMs: number) =>
  Object.assign(new Error(`S3 did not answer in ${limitMs} ms.`), { name: 'TimeoutError' });

export function exchange(
  options: http.RequestOptions,
  body: Uint8Array | undefined,
  { replyMs, stallMs }: TimeLimits,
): Promise<Reply> {
  const { send, agent } = options.protocol === 'https:' ? SECURE : PLAIN;
  return new Promise((resolve, reject) => {
    const request = send({ ...options, agent });
    let timer = setTimeout(() => fail(timedOut(replyMs)), replyMs);
    function fail(error: Error) {
      clearTimeout(timer);
      reject(error);
      request.destroy();
    }

    request.on('error', fail).on('response', (response) => {
      clearTimeout(timer);
      timer = setTimeout(() => fail(stalled()), stallMs);
      const chunks: Buffer[] = [];
      response.on('error', fail).on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        timer.refresh();
      });
      response.on('end', () => {
        clearTimeout(timer);
        const { statusCode = 0, headers } = response;
        resolve({ statusCode, headers, body: Buffer.concat(chunks) });
      });
    });
    request.end(body);
  });
}
