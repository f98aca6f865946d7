// Requests that no client of ours sends, and that Node, Next or the router would each take its own way.
import type { IncomingMessage, RequestListener } from 'node:http';
import { PLAIN_TEXT } from '@/lib/http/responses';
import { requestLine, urlOf } from './mount';

/** A whole URL, a dot segment or a backslash. */
const NOT_NORMAL = /^[^/]|\/(?:\.|%2e)|\\/i;

/** So that the router and Next see the same path. `OPTIONS *` is taken to be about the root. */
export function normaliseTarget(request: IncomingMessage): void {
  const { path } = requestLine(request);
  if (!NOT_NORMAL.test(path)) return;
  request.url = path === '*' ? '/' : urlOf(request).pathname + request.url?.slice(path.length);
}

function refusalOf({ method, httpVersion, headers }: IncomingMessage): [number, string] | null {
  // A Web Request cannot have this method, so no handler can be asked.
  if (method === 'TRACE') return [405, 'This server does not support TRACE.'];
  if (httpVersion !== '1.1') return null;
  if (headers.host === undefined) return [400, 'The request has no Host header.'];
  if (headers.expect !== undefined && !/\b100-continue\b/i.test(headers.expect))
    return [417, 'The Expect header can only be 100-continue.'];
  return null;
}

/** Node would refuse the last two by itself, and then they would count against no limit. */
export function refusingOddRequests(handle: RequestListener): RequestListener {
  return (request, response) => {
    const refusal = refusalOf(request);
    if (!refusal) return handle(request, response);
    const [status, sentence] = refusal;
    const allow = status === 405 && { Allow: 'GET, HEAD' };
    response.writeHead(status, { ...PLAIN_TEXT, ...allow }).end(`${sentence}\n`);
  };
}
