import contentDisposition from 'content-disposition';
import { TAG_HEADERS } from '@/lib/infra/cdn/providers';
import type { Paste } from '@/lib/infra/db/database';
import { allowsOn, audienceOf } from '@/lib/pastes/audience';
import type { Services } from '@/lib/services';
import { BROWSER_SECONDS, cacheSeconds, purgeTag } from '@/lib/pastes/cache-policy';
import { downloadName } from '@/lib/shared/paste/download-name';
import type { HeaderMap } from './responses';

/**
 * Who may keep an active paste's bytes or page, and who may list them. A page names one build's
 * scripts, so it is kept briefly even where it can be purged. So is anything from a replica, which
 * may learn of an ending only after its purge.
 */
export function audienceHeaders(
  { config, now }: Services,
  paste: Paste,
  cacheableAs: 'bytes' | 'page' | null,
): HeaderMap {
  const { cdn, readOnly } = config;
  const seconds = cacheableAs
    ? cacheSeconds(config, paste, now(), cacheableAs === 'bytes' && cdn !== null && !readOnly)
    : 0;
  const headers: HeaderMap = { 'Cache-Control': 'no-store' };
  if (seconds > 0) {
    headers['Cache-Control'] =
      `public, max-age=${Math.min(seconds, BROWSER_SECONDS)}, s-maxage=${seconds}`;
    headers[cdn ? TAG_HEADERS[cdn.provider] : 'Surrogate-Key'] = purgeTag(paste.id);
  }
  if (!allowsOn(config, paste).listed) headers['X-Robots-Tag'] = 'noindex';
  return headers;
}

function attachment(paste: Paste): string {
  const name = audienceOf(paste).encrypted
    ? `${paste.id}.pwe`
    : downloadName({ ...paste, isZip: paste.manifest !== null });
  return contentDisposition(name, { fallback: name.replace(/[^ -~]|%/g, '_') });
}

/** Whatever the bytes are, a browser shows or saves them and never runs them. */
export function inertHeaders(paste: Paste, download: boolean): HeaderMap {
  const isText = paste.charset !== null;
  const headers: HeaderMap = {
    'Content-Type': isText
      ? `text/plain; charset=${paste.charset}`
      : (paste.imageType ??
        (paste.manifest === null ? 'application/octet-stream' : 'application/zip')),
    'X-Content-Type-Options': 'nosniff',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    'Referrer-Policy': 'no-referrer',
  };
  if (download || !isText) headers['Content-Disposition'] = attachment(paste);
  return headers;
}

const PREPARED_GZIP = { raw: 'raw gzip', page: 'page gzip' };

/** The name in the hot cache of a reply that lacks only its `audienceHeaders`. */
export function preparedName(reply: 'raw' | 'page', gzipped: boolean): string {
  return gzipped ? PREPARED_GZIP[reply] : reply;
}
