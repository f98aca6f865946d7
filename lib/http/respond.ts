// The steps that every request takes around its route's handler, in the order of their refusals.
import { limitRead, spend } from '@/lib/callers/limits';
import { sameSecret } from '@/lib/infra/digest';
import { getServices } from '@/lib/services';
import { PastewellError, readOnlyRegion } from '@/lib/shared/errors';
import { ruleOf } from './caller-rules';
import type { Connection, Context } from './context';
import { SHARED_WITH_ANY_ORIGIN } from './cors';
import { hostRole } from './hosts';
import { problemHeaders, toProblem } from './problems';
import { API, type Protocol } from './protocol';
import { nearestRateHeaders } from './rate-headers';
import { readJson, readQuery } from './read-json';
import { forRequest } from './request-id';
import { type HeaderMap, json, noContent } from './responses';
import type { Call, Declared } from './route';

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** The admin token is looked at only when it would make a difference. */
function countRequest({ services, client, request }: Context): void {
  try {
    limitRead(services, client);
  } catch (error) {
    const { adminToken } = services.config;
    const given = request.headers.get('authorization') ?? '';
    if (!adminToken || !sameSecret(given, `Bearer ${adminToken}`)) throw error;
  }
}

function requireSite({ services: { config }, host }: Context): void {
  if (host !== 'content' || config.local) return;
  throw new PastewellError(
    'not_found',
    `This host serves only raw pastes. The API is at ${config.siteUrl}.`,
  );
}

/** Headers that depend on who asked, and so are only for replies that no cache keeps. */
function clientHeaders({ services, request, client }: Context, protocol: Protocol): HeaderMap {
  if (protocol.anyHost) return {};
  const headers = nearestRateHeaders(client, services.now());
  const isShared = !protocol.sameOrigin && request.headers.has('origin');
  return isShared ? Object.assign(headers, SHARED_WITH_ANY_ORIGIN) : headers;
}

export async function respond(
  { route, params }: { route: Declared; params: Call['params'] },
  request: Request,
  { client, requestId, canSendGzip, incoming, outgoing }: Connection,
): Promise<Response> {
  const services = getServices();
  const { protocol = API, limit, query, body, status } = route;
  const onlyReads = route.onlyReads ?? SAFE_METHODS.includes(request.method);
  const call: Call = {
    // A read has nothing to log unless it fails, so it is spared the cost.
    services: request.method === 'GET' ? services : forRequest(services, requestId),
    request,
    url: new URL(request.url),
    host: hostRole(services.config, request.headers.get('host')),
    client,
    canSendGzip,
    incoming,
    outgoing,
    params,
    caller: undefined,
    query: undefined,
    body: undefined,
    replyHeaders: {},
  };

  try {
    if (limit !== 'none') countRequest(call);
    if (!protocol.anyHost) requireSite(call);
    if (services.config.readOnly && !onlyReads) throw readOnlyRegion();
    if (route.caller !== 'unchecked')
      call.caller = await ruleOf(route.caller).identify(call, onlyReads);
    if (limit && limit !== 'none') await spend(call.services, client, limit);
    if (query && 'shape' in query) call.query = readQuery(call, query);
    if (typeof body === 'object' && 'shape' in body) call.body = await readJson(call, body);

    const result = await route.handle(call);
    const headers = Object.assign(clientHeaders(call, protocol), call.replyHeaders);
    if (result instanceof Response) {
      for (const [name, value] of Object.entries(headers)) result.headers.set(name, value);
      return result;
    }
    return route.reply ? json(result, status, headers) : noContent(headers);
  } catch (error) {
    const problem = toProblem(error, forRequest(services, requestId).log);
    const headers = { ...clientHeaders(call, protocol), ...call.replyHeaders };
    return protocol.refuse(problem, Object.assign(headers, problemHeaders(problem)));
  }
}
