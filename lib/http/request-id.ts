import type { Services } from '@/lib/services';

/** Set by the server on every request, over whatever the client sent under that name. */
export const REQUEST_ID_HEADER = 'x-request-id';

/** The same services, with a log that puts the request's id on every line. */
export function forRequest(services: Services, requestId: string | null | undefined): Services {
  return requestId ? { ...services, log: services.log.child({ requestId }) } : services;
}
