// Links and images in Markdown that name another file of the same paste, or another paste.
import { type ComponentProps, use, useState } from 'react';
import { DATA_ID, type PastePageData } from '@/lib/shared/pages/page-data';
import { AmongFiles } from '../files/among-files';
import { ownImageUrl } from './own-images';

export function FileLink({
  'data-path': path,
  ...props
}: ComponentProps<'a'> & { 'data-path'?: string }) {
  const among = use(AmongFiles);
  const file = path === undefined ? undefined : among?.fileAt(path);
  return <a {...props} {...(file && among?.linkTo(file))} />;
}

let contentUrl: string | undefined;

/** From the page's data, which the viewer and the editor both have. Without it, the site redirects. */
function readContentUrl(): string {
  const block = document.getElementById(DATA_ID)?.textContent;
  return block ? (JSON.parse(block) as PastePageData).settings.contentUrl : location.origin;
}

const getContentUrl = () => (contentUrl ??= readContentUrl());

/** Its children stand in for an image that is someone else's, or does not load. */
export function OwnImage({ src, alt = '', children, ...size }: ComponentProps<'img'>) {
  const among = use(AmongFiles);
  const [broken, setBroken] = useState<string>();
  if (typeof src !== 'string') return children;
  const url = /^https?:/i.test(src)
    ? ownImageUrl(src, location.origin, getContentUrl())
    : among?.fileAt(src)?.imageUrl;
  if (!url || url === broken) return children;
  // eslint-disable-next-line @next/next/no-img-element -- The server must not fetch or keep it.
  return <img {...size} src={url} alt={alt} loading="lazy" onError={() => setBroken(url)} />;
}
