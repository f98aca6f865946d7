import type { Config } from '@/lib/infra/config/config';

export type HostRole = 'site' | 'content' | 'both';

const withoutDefaultPort = (host: string) => host.replace(/:(?:80|443)$/, '');

const hostOf = (origin: string) => withoutDefaultPort(origin.slice(origin.indexOf('//') + 2));

/** Null where one host serves both. */
const contentHosts = new WeakMap<Config, string | null>();

function contentHostOf(config: Config): string | null {
  let host = contentHosts.get(config);
  if (host === undefined) {
    host = hostOf(config.contentUrl) === hostOf(config.siteUrl) ? null : hostOf(config.contentUrl);
    contentHosts.set(config, host);
  }
  return host;
}

/**
 * Takes the Host header, since Next's own URL always says localhost. A name that is not the
 * content host's is the site's: links come from the settings, so no name can poison a reply.
 */
export function hostRole(config: Config, host: string | null | undefined): HostRole {
  const content = contentHostOf(config);
  if (content === null) return 'both';
  return host === content || withoutDefaultPort(host?.toLowerCase() ?? '') === content
    ? 'content'
    : 'site';
}

/** These get a paste's bytes where a browser gets its page or a redirect. */
export function isTerminalClient(userAgent: string | null | undefined): boolean {
  return /^(?:curl|wget2?|httpie)\/|PowerShell\//i.test(userAgent ?? '');
}
