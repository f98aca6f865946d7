import contentDisposition from 'content-disposition';
import type { Paste } from '@/lib/infra/db/database';
import { isEncrypted, isPlainPublic } from '@/lib/pastes/audience';
import { cacheSeconds } from '@/lib/pastes/cache-policy';
import { downloadName } from '@/lib/shared/download-name';
import type { HeaderMap } from './responses';

/** Who may keep a live paste's bytes or page, and who may list them. */
export function audienceHeaders(paste: Paste, now: number, cacheable = true): HeaderMap {
  const seconds = cacheable ? cacheSeconds(paste, now) : 0;
  const headers: HeaderMap =
    seconds === 0
      ? { 'Cache-Control': 'no-store' }
      : {
          'Cache-Control': `public, max-age=${seconds}, s-maxage=${seconds}`,
          'Surrogate-Key': `paste-${paste.id}`,
        };
  if (!isPlainPublic(paste)) headers['X-Robots-Tag'] = 'noindex';
  return headers;
}

function attachment(paste: Paste): string {
  const name = isEncrypted(paste) ? `${paste.id}.pwe` : downloadName(paste);
  return contentDisposition(name, { fallback: name.replace(/[^ -~]|%/g, '_') });
}

/** Whatever the bytes are, a browser shows or saves them and never runs them. */
export function inertHeaders(paste: Paste, download: boolean): HeaderMap {
  const isText = paste.charset !== null;
  const headers: HeaderMap = {
    'Content-Type': isText
      ? `text/plain; charset=${paste.charset}`
      : (paste.imageType ?? 'application/octet-stream'),
    'X-Content-Type-Options': 'nosniff',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    'Referrer-Policy': 'no-referrer',
  };
  if (download || !isText) headers['Content-Disposition'] = attachment(paste);
  return headers;
}
