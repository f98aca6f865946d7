// Hono's router is used without its app, which would decode paths and copy the reply to a HEAD.
import { TrieRouter } from 'hono/router/trie-router';
import { PastewellError } from '@/lib/shared/errors';
import { preflightHeaders } from './cors';
import { noContent } from './responses';
import type { Call, RequestLine, Route } from './route';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

export interface Match {
  route: Route;
  params: Record<string, string>;
}

export type Router = (request: RequestLine) => Match | null;

const answers = ({ method }: Route, asked: string) => method === (asked === 'HEAD' ? 'GET' : asked);

/** Answers OPTIONS, and refuses each method that neither a path's routes nor its page take. */
function otherMethods(first: Route, routes: Route[]): Route {
  const offered = METHODS.filter((method) => routes.some((route) => answers(route, method)));
  const Allow = offered.join(', ');
  const { method, path, protocol, groupLabel, limit, onlyReads, mounts } = first;
  const taken = mounts === 'front' ? [...offered, 'GET', 'HEAD'] : offered;
  return {
    method,
    path,
    protocol,
    onlyReads,
    groupLabel,
    label: groupLabel,
    limit: limit === 'none' ? limit : undefined,
    caller: 'unchecked',
    when: (request) => !taken.includes(request.method),
    handle({ request, replyHeaders }: Call) {
      if (request.method === 'OPTIONS') return noContent({ Allow, ...preflightHeaders(Allow) });
      replyHeaders.Allow = Allow;
      throw new PastewellError('method_not_allowed', `This URL accepts only ${Allow}.`);
    },
  };
}

/** In this form a fixed segment sorts before a parameter, and that before a wildcard. */
const sortKey = (path: string) => path.replace(/\*|:\w+\{.*/, '~~').replace(/:\w+/g, '~');

/** Routes with a condition are tried first, and then the most specific path. */
export function createRouter(routes: Route[]): Router {
  const trie = new TrieRouter<Route>();
  function add(route: Route): void {
    trie.add(route.method, route.path, route);
    if (route.method === 'GET') trie.add('HEAD', route.path, route);
  }

  routes.filter(({ when }) => when).forEach(add);
  const paths = [...new Set(routes.map(({ path }) => path))];
  for (const path of paths.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))) {
    const all = routes.filter((route) => route.path === path);
    const own = all.filter(({ when }) => !when);
    own.forEach(add);
    if (own[0]) trie.add('ALL', path, otherMethods(own[0], all));
  }

  return (request) => {
    let { path } = request;
    if (path.length > 1 && path.endsWith('/')) path = path.slice(0, -1);
    if (path.startsWith('/api/')) {
      // Next redirects to the same path with single slashes.
      if (request.path.includes('//')) return null;
      // No name in the API needs an escape, so such a path is left to the route for unknown calls.
      if (path.includes('%')) path = '/api/%';
    }
    const [matches] = trie.match(request.method, path);
    for (const [route, params] of matches as [Route, Match['params']][])
      if (route.when?.(request) ?? true) return { route, params };
    return null;
  };
}
