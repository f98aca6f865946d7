import type { Config } from '@/lib/infra/config/config';

export type HostRole = 'site' | 'content' | 'both';

const withoutDefaultPort = (host: string) => host.replace(/:(?:80|443)$/, '');

/**
 * Takes the Host header, since Next's own URL always says localhost. A name that is not the
 * content host's is the site's: links come from the settings, so no name can poison a reply.
 */
export function hostRole(
  { siteUrl, contentUrl }: Config,
  host: string | null | undefined,
): HostRole {
  const hostOf = (origin: string) => withoutDefaultPort(origin.slice(origin.indexOf('//') + 2));
  if (hostOf(siteUrl) === hostOf(contentUrl)) return 'both';
  return withoutDefaultPort(host?.toLowerCase() ?? '') === hostOf(contentUrl) ? 'content' : 'site';
}

/** These get a paste's bytes where a browser gets its page or a redirect. */
export function isTerminalClient(userAgent: string | null | undefined): boolean {
  return /^(?:curl|wget2?|httpie)\/|PowerShell\//i.test(userAgent ?? '');
}
