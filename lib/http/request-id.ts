import type { Services } from '@/lib/services';

/** Set by the server on every request, over whatever the client sent under that name. */
export const REQUEST_ID_HEADER = 'x-request-id';

/** The same services, with a log that puts the request's id on every line. */
export function forRequest(services: Services, requestId: string | null | undefined): Services {
  if (!requestId) return services;
  const log = services.log.child({ requestId });
  // A copy would keep to itself what is written to it.
  return new Proxy(services, {
    get: (target, name) => (name === 'log' ? log : target[name as keyof Services]),
  });
}
