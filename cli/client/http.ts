// On node:http, since fetch cannot tell how much of a body has been sent.
import http, {
  type ClientRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
} from 'node:http';
import https from 'node:https';
import zlib from 'node:zlib';
import { errorCode } from '@/lib/infra/system-error';
import { MINUTE } from '@/lib/shared/units/duration';
import { KIB } from '@/lib/shared/units/size';
import { version } from '@/package.json';
import { progressBar, type Progress } from './progress';
import { proxyAgent } from './proxy';
import { readAll } from './read-all';

const SILENCE_MS = 2 * MINUTE;
const PIECE_BYTES = 64 * KIB;

export interface Call {
  method: string;
  headers?: Record<string, string>;
  body?: Uint8Array;
  /** How long to wait with nothing moving. */
  silenceMs?: number;
  /** It draws no progress bar. */
  isQuiet?: boolean;
  /** Takes the body of a successful reply as it comes, and the reply then has none. */
  onBytes?(bytes: Uint8Array): Promise<void>;
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer<ArrayBuffer>;
}

async function write(request: ClientRequest, body: Uint8Array, progress: Progress | null) {
  for (let at = 0; at < body.length; at += PIECE_BYTES) {
    const piece = body.subarray(at, at + PIECE_BYTES);
    await new Promise((resolve) => request.write(piece, resolve));
    if (request.destroyed) return;
    progress?.show(at + piece.length);
  }
  request.end();
}

async function read(response: IncomingMessage, { onBytes }: Call): Promise<Reply> {
  const { statusCode: status = 0, headers } = response;
  if (onBytes && status === 200) for await (const bytes of response) await onBytes(bytes as Buffer);
  const wire = response.readableEnded ? Buffer.alloc(0) : await readAll(response, 'The reply');
  const isGzip = headers['content-encoding'] === 'gzip' && wire.length > 0;
  const body = isGzip ? await readAll(zlib.createGunzip().end(wire), 'The reply') : wire;
  return { status, headers, body };
}

const failed = (code: string) => Object.assign(new Error(), { code });

/** One attempt. It follows no redirect, and stops sending as soon as it is answered. */
export async function sendOnce(url: URL, call: Call): Promise<Reply> {
  const { method, headers, body, silenceMs = SILENCE_MS } = call;
  const ended = new AbortController();
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method,
    agent: await proxyAgent(url, ended.signal),
    timeout: silenceMs,
    headers: {
      'User-Agent': `pastewell/${version}`,
      'Accept-Encoding': call.onBytes ? 'identity' : 'gzip',
      ...((body || method === 'POST') && { 'Content-Length': body?.length ?? 0 }),
      ...headers,
    },
  });
  const progress = call.isQuiet ? null : progressBar(body?.length ?? 0);
  let answer: IncomingMessage | undefined;
  try {
    return await new Promise<Reply>((resolve, reject) => {
      // A proxy that hangs up gives an error with no code.
      request.on(
        'error',
        (error) => answer || reject(errorCode(error) ? error : failed('ECONNRESET')),
      );
      request.on('timeout', () => reject(failed('ETIMEDOUT')));
      // Until a proxy has connected it, a request has no socket to time out.
      const waiting = setTimeout(() => request.emit('timeout'), silenceMs).unref();
      request.on('socket', () => {
        clearTimeout(waiting);
        // If the body began any sooner, http-proxy-agent would send the headers again within it.
        void write(request, body ?? new Uint8Array(), progress);
      });
      request.on('proxyConnect', ({ statusCode: status }: { statusCode: number }) => {
        if (status >= 300) resolve({ status, headers: {}, body: Buffer.alloc(0) });
      });
      request.on('response', (response) => {
        answer = response;
        read(response, call).then(resolve, reject);
      });
    });
  } finally {
    // What it still holds would otherwise reach `onBytes` after the next attempt has begun.
    answer?.destroy();
    request.destroy();
    ended.abort();
    progress?.clear();
  }
}
