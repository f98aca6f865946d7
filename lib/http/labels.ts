/** Every request is counted as one of these, so that no part of a URL reaches a metric or a log. */
export const ROUTE_LABELS = [
  'page',
  'raw',
  'reveal',
  'metadata',
  'create',
  'upload',
  'stream',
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
