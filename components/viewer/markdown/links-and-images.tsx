// Links and images in Markdown that name another file of the same paste, or another paste.
import { type ComponentProps, use, useState } from 'react';
import type { RawLink } from '@/lib/shared/api/api-types';
import { DATA_ID, type PastePageData } from '@/lib/shared/pages/page-data';
import { fetchJson } from '../../browser/api';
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

/** A members' or private paste has no raw link, but a reader who may open it can ask for one. */
async function signedLinkFor(rawUrl: string): Promise<string | null> {
  const [, id, name] = /\/raw\/(\w+)([^?]*)$/.exec(rawUrl) ?? [];
  if (!id) return null;
  const asking = fetchJson<RawLink>(`/pastes/${id}/raw-link`, { method: 'POST' });
  return asking.then(
    ({ url }) => url + name,
    () => null,
  );
}

/** Its children stand in for an image that is someone else's, or does not load. */
export function OwnImage({ src, alt = '', children, ...size }: ComponentProps<'img'>) {
  const among = use(AmongFiles);
  const [failed, setFailed] = useState<{ url: string; instead: string | null }>();
  if (typeof src !== 'string') return children;
  const url = /^https?:/i.test(src)
    ? ownImageUrl(src, location.origin, getContentUrl())
    : among?.fileAt(src)?.imageUrl;
  const shown = failed && failed.url === url ? failed.instead : url;
  if (!url || !shown) return children;

  const tryAgain = async () => {
    setFailed({ url, instead: null });
    const instead = shown === url && (await signedLinkFor(url));
    if (instead) setFailed({ url, instead });
  };
  // A signed link lasts only a minute, so it cannot wait to be scrolled to.
  const loading = shown === url ? 'lazy' : 'eager';
  // eslint-disable-next-line @next/next/no-img-element -- The server must not fetch or keep it.
  return <img {...size} src={shown} alt={alt} loading={loading} onError={tryAgain} />;
}
