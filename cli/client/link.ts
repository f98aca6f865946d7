import { unescape } from 'node:querystring';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { Failure } from '../failure';
import { sendOnce } from './http';
import { recall, recallAt, type RememberedPaste } from './remembered';
import { Site, type SiteOptions } from './site';

const LINK =
  /^(?:(https?:\/\/[^/?#]+)\/(raw\/)?)?(\w+)(?:\.[^/?#]*)?(?:\/([^?#]*))?(\?[^#]*)?(#.*)?$/i;

const REQUEST_LINK = /^(?:(https?:\/\/[^/?#]+)\/r\/)?(\w+)\/?(?:[?#].*)?$/i;

export interface Located {
  site: Site;
  id: string;
  key: string | null;
  /** The one file that the link names. */
  file?: string;
  wantsLatest: boolean;
  remembered?: RememberedPaste;
}

export function parseLink(link: string) {
  const [, address, raw, id = '', name, query, hash = ''] = LINK.exec(link.trim()) ?? [];
  const origin = address && URL.parse(address)?.origin;
  const isRaw = raw !== undefined;
  if (isPasteId(id) && (!address || origin) && (isRaw || !name)) {
    const { key, file } = parseFragment(hash);
    const wantsLatest = ['', 'true', '1'].includes(new URLSearchParams(query).get('latest') ?? '0');
    return { origin, isRaw, id, key, file: name ? unescape(name) : file || undefined, wantsLatest };
  }
  if (REQUEST_LINK.exec(link.trim())?.[1]) {
    throw new Failure(
      'That is a request link, not a paste. Send to it with --to, see what arrived with list --request, or close it with request --close.',
      'usage',
    );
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
export async function locate(link: string, options: SiteOptions): Promise<Located> {
  const { origin, isRaw, ...named } = parseLink(link);
  if (!origin) {
    const site = Site.chosen(options);
    return { ...named, site, remembered: recallAt(site.origin).find(({ id }) => id === named.id) };
  }
  const siteOrigin = isRaw ? await siteOfContentHost(origin) : origin;
  const remembered = recall(`${siteOrigin}/${named.id}`);
  return { ...named, site: Site.at(remembered?.server ?? siteOrigin, options), remembered };
}

/** The same, but it also takes a delete link, and gives that link's token. */
export async function locateOwn(link: string, options: SiteOptions) {
  const given = parseDeleteLink(link);
  const pasteLink = given ? link.replace(/\/delete#.*/, `/${given.id}`) : link;
  return { ...(await locate(pasteLink, options)), linkToken: given?.deleteToken };
}

export function locateRequest(link: string, options: SiteOptions): { site: Site; id: string } {
  const [, address, id = ''] = REQUEST_LINK.exec(link.trim()) ?? [];
  const origin = address && URL.parse(address)?.origin;
  if (isPasteId(id) && (!address || origin))
    return { id, site: origin ? Site.at(origin, options) : Site.chosen(options) };
  throw new Failure(
    'Expected a request link, such as https://paste.example.com/r/ID. Check that all of it was copied.',
    'usage',
  );
}
