import type { IncomingMessage } from 'node:http';
import { FORWARDED_HEADER } from '@/lib/http/forwarded-header';
import type { Services } from '@/lib/services';
import type { Reception } from './reception';

const PROXY_HEADERS = [
  'x-forwarded-for',
  'x-forwarded-host',
  'x-forwarded-proto',
  'x-real-ip',
  'forwarded',
];

/**
 * Looks at each request as it is received, before Next adds such headers of its own. A read that
 * the hot cache answers is never received, and so pays nothing for this.
 */
export function noticingProxies(
  { health }: Pick<Services, 'health'>,
  reception: Reception,
): Reception {
  function notice({ headers, socket }: IncomingMessage): void {
    if (headers[FORWARDED_HEADER] !== undefined) delete headers[FORWARDED_HEADER];
    if (PROXY_HEADERS.every((name) => headers[name] === undefined)) return;
    const forwarded = {
      peer: socket.remoteAddress ?? '',
      trusted: reception.peerOf(socket).trusted,
      namesClient: headers['x-forwarded-for'] !== undefined,
    };
    health.proxies.note(forwarded);
    headers[FORWARDED_HEADER] = JSON.stringify(forwarded);
  }
  return {
    ...reception,
    receive(request, response) {
      notice(request);
      reception.receive(request, response);
    },
  };
}
