// Sorts every request into one of a few routes, so that no part of an address reaches a metric or a log.
import { isTerminalClient } from '@/lib/http/hosts';
import { parsePastePath } from '@/lib/shared/paste-id';

export const ROUTE_LABELS = [
  'page',
  'raw',
  'reveal',
  'metadata',
  'create',
  'upload',
  'delete',
  'account',
  'admin',
  'api',
  'site',
  'asset',
  'queue',
  'monitor',
  'other',
] as const;

export type RouteLabel = (typeof ROUTE_LABELS)[number];

/** The first that matches `METHOD /path` wins, and the busiest come first. HEAD is read as GET. */
const RULES: [RegExp, RouteLabel][] = [
  [/^GET \/(?:raw|signed|documents)\/|^POST \/api\/api_raw\.php$/, 'raw'],
  [/^POST \/(?:api\/v1\/pastes\/?|documents\/?|new|api\/api_post\.php)?$|^PUT \/[^/]*$/, 'create'],
  [/^POST \/api\/v1\/pastes\/[^/]+\/reveal\/?$/, 'reveal'],
  [/^GET \/api\/v1\/pastes\/[^/]+\/?$/, 'metadata'],
  [/^DELETE \/api\/v1\/pastes\//, 'delete'],
  [/ \/api\/v1\/uploads/, 'upload'],
  [/ \/api\/v1\/admin\//, 'admin'],
  [/ \/api\/(?:auth\/|api_login|v1\/(?:account|tokens|password-resets))/, 'account'],
  [/ \/api\/inngest$/, 'queue'],
  [/ \/api\//, 'api'],
  [/ \/(?:healthz|readyz|metrics)$/, 'monitor'],
  [/^GET \/(?:_next\/|(?:pastewell\.js|robots\.txt|icon\.svg|favicon\.ico)$)/, 'asset'],
];

export function routeLabel(method: string, url: string, userAgent?: string): RouteLabel {
  const isRead = method === 'GET' || method === 'HEAD';
  if (isRead && url.startsWith('/raw/')) return 'raw';
  const [path = ''] = url.split('?', 1);
  if (isRead && parsePastePath(path)) return isTerminalClient(userAgent) ? 'raw' : 'page';
  const line = `${isRead ? 'GET' : method} ${path}`;
  return RULES.find(([rule]) => rule.test(line))?.[1] ?? (isRead ? 'site' : 'other');
}
