// oEmbed 1.0, by which a wiki turns a paste's link into its embed.
import { z } from 'zod';
import type { Config } from '@/lib/infra/config/config';
import { BROWSER_SECONDS } from '@/lib/pastes/cache-policy';
import { openEmbed, readEmbed } from '@/lib/pastes/embed/open-embed';
import { describePaste } from '@/lib/pastes/metadata';
import { type ErrorCode, isPastewellError, PastewellError } from '@/lib/shared/errors';
import {
  embedCode,
  embedHeight,
  type EmbedOptions,
  embedTitle,
  embedUrl,
  type Excerpt,
  optionsOfLink,
  parseEmbedPath,
  parseEmbedQuery,
} from '@/lib/shared/pages/embed';
import { parsePastePath } from '@/lib/shared/paste/paste-id';
import type { Context } from '../context';
import { paragraphs } from '../openapi/prose';
import { group, operation } from '../route';

/** In pixels, and about how many characters fit in that. */
const [WIDTH, COLUMNS] = [720, 80];

const most = (side: string) =>
  z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe(`The greatest ${side} of the frame, in pixels. 0 sets no limit.`);

const asked = z.object({
  url: z
    .string()
    .max(4096)
    .describe("A paste's link, which may end in `#file=NAME&L10-L20`, or the URL of an embed."),
  maxwidth: most('width'),
  maxheight: most('height'),
  format: z.string().optional().describe('Only `json` is offered.'),
});

const richEmbed = z.object({
  version: z.literal('1.0'),
  type: z.literal('rich'),
  title: z.string(),
  provider_name: z.string(),
  provider_url: z.string(),
  cache_age: z.int().describe('How many seconds this reply may be kept.'),
  html: z.string().describe('An iframe.'),
  width: z.int(),
  height: z.int(),
});

/** The link is only read, never fetched. */
function readLink({ siteUrl }: Config, link: string): { id: string; options: EmbedOptions } {
  const url = URL.parse(link);
  if (url?.host === new URL(siteUrl).host) {
    const [page, embed] = [parsePastePath(url.pathname), parseEmbedPath(url.pathname)];
    if (page) return { id: page.id, options: optionsOfLink(url) };
    if (embed) return { id: embed.id, options: { ...embed, ...parseEmbedQuery(url.searchParams) } };
  }
  throw new PastewellError('not_found', `Give url as the link of a paste at ${siteUrl}.`);
}

/** The standard has 401 for whatever is private, and 404 for whatever has no embed. */
const STANDARD_CODES: Partial<Record<ErrorCode, ErrorCode>> = {
  forbidden: 'unauthenticated',
  gone: 'not_found',
  legal_takedown: 'not_found',
};

function inStandardTerms(error: unknown): never {
  const code = isPastewellError(error) && STANDARD_CODES[error.code];
  throw code ? new PastewellError(code, error.message) : error;
}

/** Paragraphs wrap, and so take more rows than they have lines. */
function rowsOf(excerpt: Excerpt | null): number {
  if (!excerpt) return 1;
  const { lines, text } = excerpt;
  return Math.max(lines.to - lines.from + 1, Math.ceil(text.length / COLUMNS));
}

async function describeEmbed(
  { services, client }: Context,
  { url, maxwidth, maxheight, format }: z.output<typeof asked>,
): Promise<z.output<typeof richEmbed>> {
  const { config } = services;
  if (format && format.toLowerCase() !== 'json')
    throw new PastewellError('not_implemented', 'Only JSON is offered. Ask with format=json.');
  const { id, options } = readLink(config, url);
  const { shown, excerpt } = await readEmbed(
    services,
    client,
    await openEmbed(services, id),
    options,
  );
  // The paste may have ended while its lines were being read.
  const paste = describePaste(config, await openEmbed(services, id), false);

  const takesAllRoom = shown.imageType !== null || (paste.live && !options.lines);
  const frame = {
    title: embedTitle(paste, options),
    width: Math.min(WIDTH, maxwidth || Infinity),
    height: Math.min(
      embedHeight(takesAllRoom ? undefined : rowsOf(excerpt)),
      maxheight || Infinity,
    ),
  };
  return {
    version: '1.0',
    type: 'rich',
    provider_name: config.siteName,
    provider_url: config.siteUrl,
    cache_age: BROWSER_SECONDS,
    html: embedCode({ src: embedUrl(paste.url, options), ...frame }),
    ...frame,
  };
}

export const oembedRoutes = group(
  { section: 'Pastes', label: 'api' },
  operation({
    id: 'getOembed',
    method: 'GET',
    path: '/api/v1/oembed',
    summary: "Get the code for a paste's embed",
    description: paragraphs(
      'Follows oEmbed 1.0. Tokens and cookies are ignored. A paste that needs an account, a password or a key, or has a view limit, gets 401. One that is missing, expired or deleted gets 404.',
      'You can also frame `/ID/embed` yourself. It takes `file`, `lines` (such as `10-20`) and `theme` (`light`, `dark` or `system`) in its query, and `/ID.py/embed` sets the language. Each MiB that is read to reach `lines` counts as a request toward the rate limit.',
    ),
    caller: 'unchecked',
    query: asked,
    example: { url: 'https://paste.example.com/Abcdefg1#L10-L20' },
    reply: richEmbed,
    errors: ['not_found', 'pending', 'not_implemented'],
    handle: (call) => describeEmbed(call, call.query).catch(inStandardTerms),
  }),
);
