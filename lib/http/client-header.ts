import type { Client } from '@/lib/callers/client';

/** Set by the server on every request, over whatever the client sent under that name. */
export const CLIENT_HEADER = 'x-pastewell-client';

export function clientOf(headers: Pick<Headers, 'get'>): Client {
  return { address: headers.get(CLIENT_HEADER) ?? '' };
}
