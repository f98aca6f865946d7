// A link is only ever taken apart. The server never fetches it.
import { unescape } from 'node:querystring';
import { z } from 'zod';
import { invalidField } from '@/lib/shared/errors';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { type LineRange, parseLineRange } from '@/lib/shared/paste/line-range';
import { isPasteId, ROUTE_NAMES } from '@/lib/shared/paste/paste-id';
import type { Context } from '../../context';
import { switchedOn } from '../../send-bytes';

const EXPECTED = "expected a paste's link or id. Check that all of it was copied.";

export const linkSchema = z
  .string(EXPECTED)
  .refine((link) => link.length <= 4096, EXPECTED)
  .describe("A paste's link on this site, or its id.");

const PATHS = [
  /^\/raw\/(?<id>\w+)(?:\.[^/]*)?(?:\/(?<name>.*))?$/,
  /^\/signed\/(?<id>\w+)\/[^/]+(?:\/(?<name>.*))?$/,
  /^\/(?:latest|share|documents|api\/v1\/(?:pastes|streams))\/(?<id>\w+)(?:\.[^/]*)?\/?$/,
  /^\/(?<id>\w+)(?:\.[^/]*|\/embed)?\/?$/,
];

export interface Linked {
  id: string;
  file?: string;
  lines?: LineRange | null;
  wantsLatest?: boolean;
  deleteToken?: string;
}

function urlOf({ services: { config }, request }: Context, link: string): URL {
  const startsWithHost = /^(?:(?=[^/?#]*[.:])[^/?#]+|localhost)\/[^/]/.test(link);
  const url = URL.parse(startsWithHost ? `//${link}` : link, config.siteUrl);
  if (!url || !/^https?:$/.test(url.protocol)) throw invalidField('link', EXPECTED);
  const hosts = [config.siteUrl, config.contentUrl].map((origin) => new URL(origin).host);
  if ([...hosts, request.headers.get('host')].includes(url.host)) return url;
  throw invalidField('link', `that is another site's. Only pastes on ${config.siteUrl} work here.`);
}

export function parseLink(context: Context, link: string): Linked {
  const url = urlOf(context, link.trim());
  const { pathname, searchParams, hash } = url;
  const deletable = pathname === '/delete' && parseDeleteLink(hash);
  if (deletable) return deletable;

  const { id = '', name } = PATHS.map((path) => path.exec(pathname)).find(Boolean)?.groups ?? {};
  if (!isPasteId(id) || ROUTE_NAMES.has(id)) throw invalidField('link', EXPECTED);
  const { file, lines, formatted } = parseFragment(hash);
  const inQuery = searchParams.get('lines');
  // The lines of a formatted view are not those of the source.
  const inFragment = formatted ? null : lines;
  return {
    id,
    file: (name ? unescape(name) : (file ?? searchParams.get('file'))) || undefined,
    lines: inQuery === null ? inFragment : parseLineRange(inQuery),
    wantsLatest: pathname.startsWith('/latest/') || switchedOn(url, 'latest'),
  };
}
