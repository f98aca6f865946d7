import { STATUS_CODES } from 'node:http';
import type { Problem } from '@/lib/shared/api/api-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { KIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import type { Reply } from './http';
import { throughProxy } from './proxy';

const MAX_SENTENCE_BYTES = 2 * KIB;

export function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return null;
  }
}

function exitFor(status: number): Failure['exit'] {
  if (status === 401 || status === 403 || status === 407) return 'denied';
  if (status === 404 || status === 410 || status === 451) return 'missing';
  return status >= 500 || [408, 409, 429].includes(status) ? 'unavailable' : 'failed';
}

/** For a reply that is not a problem: a raw route's, a proxy's, or that of some other site. */
function describe(url: URL, { status, headers, body }: Reply): string {
  const { origin, protocol } = url;
  if (status === 407) {
    return `The proxy needs a username and password that it accepts. Set ${protocol.slice(0, -1)}_proxy to http://USER:PASSWORD@HOST:PORT.`;
  }
  if (status === 413 && headers['content-type']?.startsWith('text/html'))
    return `A proxy in front of ${origin} refuses a request this large. Compress it, or split it.`;
  const moved = URL.parse(headers.location ?? '')?.origin;
  if (moved && moved !== origin) return `${origin} redirects to ${moved}. Use that URL.`;
  const isSentence =
    headers['content-type']?.startsWith('text/plain') && body.length <= MAX_SENTENCE_BYTES;
  return (
    (isSentence && body.toString().trim()) ||
    `${origin} answered ${[status, STATUS_CODES[status]].join(' ').trim()}${throughProxy(url)}.`
  );
}

/** Any reply but a success. */
export class Refusal extends Failure {
  readonly status: number;
  /** The API's, when it was the API that refused. */
  readonly code: string | undefined;
  readonly reason: Problem['reason'];
  /** The newest version, where the one that was named is not, or has been deleted by itself. */
  readonly latestId: string | undefined;

  constructor(url: URL, reply: Reply) {
    const { detail, code, reason, latestId }: Partial<Problem> = Object(parseJson(reply.body));
    super(typeof detail === 'string' ? detail : describe(url, reply), exitFor(reply.status));
    this.status = reply.status;
    this.code = code;
    this.reason = reason;
    this.latestId = typeof latestId === 'string' && isPasteId(latestId) ? latestId : undefined;
    if (code === 'gone' && this.latestId)
      this.message = `This version was deleted. The newest is ${url.origin}/${this.latestId}`;
    // The API's own advice is about headers. Logging in is itself a call to one of these two.
    if (code === 'unauthenticated' && !/\/(?:tokens|account)$/.test(url.pathname)) {
      this.message += ` To log in, run: pastewell login ${url.origin}`;
    }
  }
}

export function isRefusal(error: unknown, status: number): error is Refusal {
  return error instanceof Refusal && error.status === status;
}
