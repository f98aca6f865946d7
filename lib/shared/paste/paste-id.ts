const ID = /^[A-Za-z](?:[A-Za-z0-9]{7}|[A-Za-z0-9]{15})$/;

/** First path segments that belong to the app. Any other word is read as a paste's id. */
export const ROUTE_NAMES: ReadonlySet<string> = new Set([
  'admin',
  'api',
  'dashboard',
  'delete',
  'docs',
  'documents',
  'forgot',
  'healthz',
  'icon',
  'latest',
  'logo',
  'metrics',
  'new',
  'pastewell',
  'r',
  'raw',
  'readyz',
  'recent',
  'reset',
  'robots',
  'settings',
  'setup',
  'share',
  'signed',
  'signin',
  'signup',
  'u',
]);

/** False for a path that no route, file or asset can have. */
export function mayBeRoute(pathname: string): boolean {
  const [, first = ''] = /^\/([^/.]*)/.exec(pathname) ?? [];
  return first === '' || pathname.startsWith('/_next/static/') || ROUTE_NAMES.has(first);
}

export function isPasteId(text: string): boolean {
  return ID.test(text);
}

export interface PastePath {
  /** Not yet known to be well formed: a mistyped link is a paste that does not exist. */
  id: string;
  extension: string | null;
}

/** Reads `/ID/compare/OTHER`, the page of the changes from one paste to another. */
export function parseComparePath(pathname: string): [string, string] | null {
  const [, before = '', after = ''] = /^\/(\w+)\/compare\/(\w+)\/?$/.exec(pathname) ?? [];
  return isPasteId(before) && isPasteId(after) ? [before, after] : null;
}

/** Reads the viewer's `/ID` or `/ID.EXT`. */
export function parsePastePath(pathname: string): PastePath | null {
  const [, id, extension = null] = /^\/([A-Za-z0-9]+)(?:\.([^/]*))?\/?$/.exec(pathname) ?? [];
  return id === undefined || ROUTE_NAMES.has(id) ? null : { id, extension };
}
