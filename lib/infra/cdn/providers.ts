import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import type { CdnConfig } from '../config/stack-config';

/** One request that purges some tags. */
export interface PurgeCall {
  url: string;
  init: RequestInit;
  /** Whether the body of a 200 says that the purge was accepted. */
  accepted(body: string): boolean;
}

export interface Provider {
  maxTags: number;
  /** Each call takes this much of the provider's rate limit, and `burst` may be made at once. */
  pace: { callMs: number; burst: number } | null;
  callsFor(tags: string[]): PurgeCall[];
}

/** The response header in which each looks for tags. */
export const TAG_HEADERS = { varnish: 'xkey', cloudflare: 'Cache-Tag', fastly: 'Surrogate-Key' };

function postJson(headers: Record<string, string>, body: unknown): RequestInit {
  return {
    method: 'POST',
    headers: { ...headers, 'Content-Type': 'application/json', Accept: 'application/json' },
    body: JSON.stringify(body),
  };
}

export function providerOf(config: CdnConfig): Provider {
  switch (config.provider) {
    case 'varnish':
      return {
        // Within the 8 KiB that Varnish allows a header.
        maxTags: 200,
        pace: null,
        callsFor: (tags) =>
          config.urls.map((url) => ({
            url,
            init: { method: 'PURGE', headers: { xkey: tags.join(' ') } },
            accepted: () => true,
          })),
      };
    case 'cloudflare':
      return {
        maxTags: 100,
        // Every plan allows a burst of 25 or more.
        pace: { callMs: MINUTE / config.purgesPerMinute, burst: 20 },
        callsFor: (tags) =>
          config.ids.map((zone) => ({
            url: new URL(`/client/v4/zones/${zone}/purge_cache`, config.apiUrl).href,
            init: postJson({ Authorization: `Bearer ${config.token}` }, { tags }),
            accepted: (body) => (JSON.parse(body) as { success?: unknown }).success === true,
          })),
      };
    case 'fastly':
      return {
        maxTags: 256,
        pace: { callMs: SECOND, burst: 5 },
        // No Fastly-Soft-Purge header, which would only mark them stale.
        callsFor: (tags) =>
          config.ids.map((service) => ({
            url: new URL(`/service/${service}/purge`, config.apiUrl).href,
            init: postJson({ 'Fastly-Key': config.token }, { surrogate_keys: tags }),
            accepted: (body) => tags.every((tag) => tag in (JSON.parse(body) as object)),
          })),
      };
  }
}
