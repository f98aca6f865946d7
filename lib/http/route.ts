import type { ServerResponse } from 'node:http';
import type { Client } from '@/lib/callers/client';
import { limitRead } from '@/lib/callers/limits';
import { sameSecret } from '@/lib/infra/digest';
import { getServices, type Services } from '@/lib/services';
import type { Problem } from '@/lib/shared/api-types';
import { PastewellError, readOnlyRegion } from '@/lib/shared/errors';
import { clientOf } from './client-header';
import { preflightHeaders, shareWithOtherOrigins } from './cors';
import { hostRole, type HostRole } from './hosts';
import { problemHeaders, toProblem } from './problems';
import { withRateHeaders } from './rate-headers';
import { forRequest, REQUEST_ID_HEADER } from './request-id';
import { type HeaderMap, json, noContent, plainText } from './responses';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'] as const;
const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
export type Method = (typeof METHODS)[number];

/** The server's own front passes this to a handler, where Next passes its route parameters. */
export interface FrontMount {
  clientAddress: string;
  requestId?: string;
  canSendGzip: boolean;
  /** The request's body, without the cost of a web stream. */
  incoming?: AsyncIterable<Uint8Array>;
  /** Emits `close` once the reply has been sent, or its reader has gone. */
  outgoing?: Pick<ServerResponse, 'once' | 'closed'>;
}

export type Handler = (request: Request, mount?: FrontMount | object) => Promise<Response>;
export type Route = Record<Method, Handler>;

export interface Context {
  services: Services;
  request: Request;
  url: URL;
  host: HostRole;
  client: Client;
  incoming: FrontMount['incoming'];
  outgoing: FrontMount['outgoing'];
  /** Next drops Content-Encoding from a handler's reply, so only the front can send stored gzip. */
  canSendGzip: boolean;
}

type Action = (context: Context) => Response | Promise<Response>;

/** How another protocol words a refusal. It must send the headers that it is given. */
export type RefusalForm = (problem: Problem, headers: HeaderMap) => Response;

/**
 * `api` answers on the site only, with problems, and so does a door, in its own form. `text` answers
 * anywhere, with sentences.
 */
type Kind = 'api' | 'text' | RefusalForm;

function refusal(kind: Kind, services: Services, error: unknown, extra: HeaderMap = {}): Response {
  const problem = toProblem(error, services.log);
  const headers = { ...problemHeaders(problem), ...extra };
  if (typeof kind === 'function') return kind(problem, headers);
  return kind === 'api'
    ? json(problem, problem.status, { ...headers, 'Content-Type': 'application/problem+json' })
    : plainText(problem.detail, problem.status, { ...headers, 'Access-Control-Allow-Origin': '*' });
}

function requireSite({ services: { config }, host }: Context): void {
  if (host !== 'content' || config.local) return;
  throw new PastewellError(
    'not_found',
    `This host serves only raw pastes. The API is at ${config.siteUrl}.`,
  );
}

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

interface RouteOptions {
  /** For what a monitor or a queue calls, which no rate limit may refuse. */
  unlimited?: boolean;
  /** Its POST changes nothing, so a read-only instance takes it. */
  onlyReads?: boolean;
}

function toHandler(kind: Kind, action: Action, { unlimited, onlyReads }: RouteOptions): Handler {
  return async (request, mount) => {
    const services = getServices();
    const front = mount && 'clientAddress' in mount ? mount : null;
    const id = front ? front.requestId : request.headers.get(REQUEST_ID_HEADER);
    const context: Context = {
      // A read has nothing to log unless it fails, so it is spared the cost.
      services: request.method === 'GET' ? services : forRequest(services, id),
      request,
      url: new URL(request.url),
      host: hostRole(services.config, request.headers.get('host')),
      client: front ? { address: front.clientAddress } : clientOf(request.headers),
      incoming: front?.incoming,
      outgoing: front?.outgoing,
      canSendGzip: front?.canSendGzip ?? false,
    };
    let response: Response;
    try {
      if (!unlimited) countRequest(context);
      if (kind !== 'text') requireSite(context);
      if (services.config.readOnly && !onlyReads && !SAFE_METHODS.includes(request.method))
        throw readOnlyRegion();
      response = await action(context);
    } catch (error) {
      response = refusal(kind, forRequest(services, id), error);
    }
    if (kind === 'text') return response;
    if (request.headers.has('origin')) shareWithOtherOrigins(context.url, response);
    return withRateHeaders(response, context.client, services.now());
  };
}

/** A handler for every method, to be mounted by a route file, by the server's front, or by both. */
export function route(
  kind: Kind,
  actions: Partial<Record<Method, Action>>,
  options: RouteOptions = {},
): Route {
  const offered: typeof actions = { HEAD: actions.GET, ...actions };
  const Allow = METHODS.filter((method) => offered[method]).join(', ');

  const otherwise: Action = ({ services, request }) => {
    if (request.method === 'OPTIONS') return noContent({ Allow, ...preflightHeaders(Allow) });
    const error = new PastewellError('method_not_allowed', `This address takes only ${Allow}.`);
    return refusal(kind, services, error, { Allow });
  };

  const handlers = METHODS.map((method) => [
    method,
    toHandler(kind, offered[method] ?? otherwise, options),
  ]);
  return Object.fromEntries(handlers) as Route;
}

/** The path segment after the given one, such as the id in `/api/v1/pastes/ID/reveal`. */
export function segmentAfter({ pathname }: URL, name: string, distance = 1): string {
  const segments = pathname.split('/');
  return segments[segments.indexOf(name) + distance] ?? '';
}
