// The steps that every request takes around its route's handler, in the order of their refusals.
import { limitRead, spend } from '@/lib/callers/limits';
import { sameSecret } from '@/lib/infra/crypto/digest';
import { getServices } from '@/lib/services';
import { PastewellError, readOnlyRegion } from '@/lib/shared/errors';
import { ruleOf } from './caller-rules';
import { compress } from './compress';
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

/** The handler's own, and those that depend on who asked, unless a cache may keep the reply. */
function addedHeaders(call: Call, { anyHost, sameOrigin }: Protocol): HeaderMap {
  const { services, request, client, replyHeaders } = call;
  if (anyHost) return replyHeaders;
  const cors = !sameOrigin && request.headers.has('origin') ? SHARED_WITH_ANY_ORIGIN : null;
  return Object.assign(nearestRateHeaders(client, services.now()), cors, replyHeaders);
}

function toResponse({ reply, status }: Declared, result: unknown, headers: HeaderMap): Response {
  if (!(result instanceof Response))
    return reply ? json(result, status, headers) : noContent(headers);
  for (const [name, value] of Object.entries(headers)) result.headers.set(name, value);
  return result;
}

export async function respond(
  { route, params }: { route: Declared; params: Call['params'] },
  request: Request,
  { client, requestId, canSendGzip, incoming, outgoing }: Connection,
): Promise<Response> {
  const services = getServices();
  const { protocol = API, limit, query, body } = route;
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
    const response = toResponse(route, result, addedHeaders(call, protocol));
    return route.compressed ? compress(call, response) : response;
  } catch (error) {
    const problem = toProblem(error, forRequest(services, requestId).log);
    return protocol.refuse(problem, {
      ...addedHeaders(call, protocol),
      ...problemHeaders(problem),
    });
  }
}
