import type { Caller } from '@/lib/callers/caller';
import type { Config } from '@/lib/infra/config/config';
import { mayBeRoute, parsePastePath } from '@/lib/shared/paste/paste-id';
import { clearSessionCookie } from './authenticate';
import { hostRole } from './hosts';
import type { HeaderMap } from './responses';
import { wantsBytes } from './wants-bytes';

/** In development there is no build to read a shell from, so the server asks Next with this. */
export const SHELL_QUERY = '?shell';

export const asksForShell = (config: Config, url: URL) =>
  config.development && url.search === SHELL_QUERY;

/** Next answers 500 to escapes that it cannot decode, and only a page has any use for others. */
export function hasStrayEscapes({ pathname }: URL): boolean {
  if (!pathname.includes('%')) return false;
  return /^\/(?:api|raw|signed)\/|%(?![2-7][0-9a-f])/i.test(pathname);
}

/** True for a raw link whose escapes, in the name of a file, Next can decode. */
export function namesFile({ pathname }: URL): boolean {
  if (!/^\/(?:raw|signed)\//.test(pathname)) return false;
  try {
    decodeURIComponent(pathname);
    return true;
  } catch {
    return false;
  }
}

/** True for the front page, a paste's page or embed, and an address that names nothing. */
export function isShellPage(
  config: Config,
  { method, headers }: { method: string; headers: Pick<Headers, 'get'> },
  url: URL,
): boolean {
  if (method !== 'GET' && method !== 'HEAD') return false;
  if (hasStrayEscapes(url) || asksForShell(config, url)) return false;
  if (hostRole(config, headers.get('host')) === 'content') return false;
  if (parsePastePath(url.pathname))
    return !wantsBytes(headers.get('user-agent'), headers.get('accept'));
  // Next's development server has addresses of its own.
  if (config.development && url.pathname.startsWith('/_')) return false;
  return url.pathname === '/' || !mayBeRoute(url.pathname);
}

/** Pages other than a paste's may depend on who is asking, and drop a cookie that is no use. */
export function personalHeaders(config: Config, caller: Caller | null): HeaderMap {
  const lapsed = caller?.kind === 'anonymous' && caller.lapsed;
  return {
    'Cache-Control': 'no-store',
    ...(lapsed && { 'Set-Cookie': clearSessionCookie(config) }),
  };
}
