import { PastewellError } from '@/lib/shared/errors';
import { formatLimit } from '@/lib/shared/units/size';
import type { PasteServices } from './services';

/**
 * Cloudflare would refuse the PUT with a page of its own, perhaps only after minutes of sending.
 * `cdnLoop` is that header of the request, since a site can be behind Cloudflare with no CDN set.
 */
export function refuseOverCdnLimit(
  { config, log }: PasteServices,
  size: number,
  cdnLoop: string | null,
): void {
  const limit = config.cloudflareFileBytes;
  const isBehindIt = config.cdn?.provider === 'cloudflare' || /cloudflare/i.test(cdnLoop ?? '');
  if (!isBehindIt || limit === config.maxFileBytes || size <= limit) return;
  log.warn(
    { bytes: size },
    'A file was refused as too large for Cloudflare. Use S3 with direct uploads, or set CLOUDFLARE_MAX_UPLOAD to what your plan allows',
  );
  const detail = `The file is over the limit of ${formatLimit(limit)} that this site's CDN sets. Compress it, or split it.`;
  throw new PastewellError('too_large', detail, { limit });
}
