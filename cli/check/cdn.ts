import { createCdn } from '@/lib/infra/cdn/cdn';
import type { CdnConfig } from '@/lib/infra/config/stack-config';
import { reasonOf } from '@/lib/infra/system-error';
import { type Outcome, type Site, those, type Trial } from './trial';

const SETTINGS = {
  varnish: 'VARNISH_URLS, which names the purge listeners, and that Varnish runs the shipped VCL',
  cloudflare: 'CLOUDFLARE_ZONE_IDS, and that CLOUDFLARE_API_TOKEN has the Cache Purge permission',
  fastly: 'FASTLY_SERVICE_IDS, and that FASTLY_API_TOKEN has the purge_select scope',
};

/** One call is within any plan's burst, so it takes no turn from the site's database. */
const UNPACED = { takeTurn: async () => true, bookUntil: async () => {} };

async function tryCdn(
  config: CdnConfig,
  contentUrl: string,
  signal: AbortSignal,
): Promise<Outcome> {
  const cdn = createCdn(config, { db: UNPACED, now: Date.now, signal });
  await cdn.purge('pastewell-check').catch((error: unknown) => {
    // Varnish refuses with a whole page.
    const reason = reasonOf(error).replace(/[\s.:]*(<.*)?$/s, '');
    throw new Error(`${reason}. Check ${SETTINGS[config.provider]}.`);
  });
  const status = await cdn.statusOf(`${contentUrl}/healthz`).catch(reasonOf);
  return {
    note: 'It took a purge, and answers the request that confirms one.',
    warnings: those(
      status !== 200 &&
        `Purges cannot be confirmed at ${config.checkUrl ?? contentUrl} (${status}). If the site is up, let this machine reach it there, or set CDN_CHECK_URL.`,
    ),
  };
}

export const cdn = ({ config: { cdn: settings, contentUrl } }: Site): Trial[] =>
  settings ? [{ name: 'CDN', run: (signal) => tryCdn(settings, contentUrl, signal) }] : [];
