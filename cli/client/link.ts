import { parseFragment } from '@/lib/shared/paste/fragment';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { Failure } from '../failure';
import { sendOnce } from './http';
import { recall, recallAll } from './remembered';
import { Site, type SiteOptions } from './site';

const LINK = /^(?:(https?:\/\/[^/?#]+)\/(raw\/)?)?(\w+)(?:\.[^/?#]*)?\/?(?:\?[^#]*)?(#.*)?$/i;

export function parseLink(link: string) {
  const [, address, raw, id = '', hash = ''] = LINK.exec(link.trim()) ?? [];
  const origin = address && URL.parse(address)?.origin;
  if (isPasteId(id) && (!address || origin)) {
    return { origin, isRaw: raw !== undefined, id, key: parseFragment(hash).key };
  }
  throw new Failure("Expected a paste's link or id. Check that all of it was copied.", 'usage');
}

/** A content host has no API, and sends a request for a page on to its site. */
async function siteOfContentHost(origin: string): Promise<string> {
  const reply = await sendOnce(new URL(origin), { method: 'HEAD' }).catch(() => null);
  const site = URL.parse(reply?.headers.location ?? '');
  return site && /^https?:$/.test(site.protocol) ? site.origin : origin;
}

/** What a link or an id stands for, and what is remembered of it. */
export async function locate(link: string, options: SiteOptions) {
  const { origin, isRaw, id, key } = parseLink(link);
  if (!origin) {
    const site = Site.chosen(options);
    const remembered = recallAll().find((paste) => paste.id === id && paste.server === site.origin);
    return { site, id, key, remembered };
  }
  const siteOrigin = isRaw ? await siteOfContentHost(origin) : origin;
  const remembered = recall(`${siteOrigin}/${id}`);
  return { site: Site.at(remembered?.server ?? siteOrigin, options), id, key, remembered };
}
