import { z } from 'zod';
import { ANONYMOUS, type Caller } from '@/lib/callers/caller';
import type { Paste } from '@/lib/infra/db/database';
import { openLink } from '@/lib/pastes/access';
import { allowsOn } from '@/lib/pastes/audience';
import { fileNamed, type Readable } from '@/lib/pastes/body/manifest';
import { pasteLinks } from '@/lib/pastes/metadata';
import { openSignedLink } from '@/lib/pastes/signed-link';
import { followRawLink } from '@/lib/pastes/versions/read-versions';
import { parseLineRange } from '@/lib/shared/paste/line-range';
import { parsePastePath } from '@/lib/shared/paste/paste-id';
import { callerOfHeader } from '../authenticate';
import type { Context } from '../context';
import { isTerminalClient } from '../hosts';
import { TEXT } from '../protocol';
import { percentDecode } from '../protocols/form-fields';
import { redirectTo } from '../responses';
import { describedBy, group, route } from '../route';
import { sendBytes, sendLines, switchedOn } from '../send-bytes';
import { wantsBytes } from '../wants-bytes';
import { RAW } from './paste-descriptions';
import { ACCESS_ERRORS } from './pastes';

/** `name` is the rest of the path. It is looked at only once the paste has been granted. */
function chosen(paste: Paste, name: string[]): Readable {
  const path = name.join('/');
  if (path === '') return paste;
  return fileNamed(paste, Buffer.from(percentDecode(Buffer.from(path))).toString());
}

function send(context: Context, paste: Readable, cacheable: boolean): Promise<Response> {
  const lines = context.url.search === '' ? null : context.url.searchParams.get('lines');
  if (lines === null) return sendBytes(context, paste, cacheable);
  return sendLines(context, paste, parseLineRange(lines));
}

/** Only a paste's own address takes a token. A raw link is the same for everyone. */
function readerOf(context: Context): () => Promise<Caller> {
  const isRawLink = context.url.pathname.startsWith('/raw/');
  return async () => (isRawLink ? ANONYMOUS : callerOfHeader(context, true));
}

export async function toLatestBytes(context: Context, id: string, name: string[] = []) {
  const { services, url } = context;
  const newest = await followRawLink(services, id, readerOf(context));
  const links = pasteLinks(services.config, newest.id);
  const { needsAccount } = allowsOn(services.config, newest);
  const target = new URL([needsAccount ? links.url : links.rawUrl, ...name].join('/'));
  target.search = url.search;
  target.searchParams.delete('latest');
  return redirectTo(target.origin, target);
}

export async function sendRaw(context: Context, [first, ...name]: string[], cacheable: boolean) {
  const id = parsePastePath(`/${first}`)?.id ?? '';
  if (switchedOn(context.url, 'latest')) return toLatestBytes(context, id, name);
  const paste = await openLink(context.services, id, 'raw', readerOf(context));
  return send(context, chosen(paste, name), cacheable);
}

function belongsOnContentHost({ host, request }: Context): boolean {
  return host === 'site' && !isTerminalClient(request.headers.get('user-agent'));
}

const READS = {
  query: describedBy(
    z.object({
      latest: z
        .boolean()
        .optional()
        .describe(
          'Redirect to the same link of the newest version. A paste with no owner gets 403, because an anonymous link whose content can change could control a botnet.',
        ),
      lines: z
        .string()
        .optional()
        .describe(
          'Only these lines, such as `10` or `10-20`, numbered as in the source view. A `Range` then counts within them. The reply is never cached. A first line past the end gets 416, and a binary or encrypted paste gets 400.',
        ),
      download: z.boolean().optional().describe('Send it as an attachment.'),
    }),
  ),
  status: 200,
  reply: '*/*',
  sends: ['ETag', 'X-Paste-Lines'],
  errors: ['password_required', 'reveal_required', ...ACCESS_ERRORS],
} as const;

export const rawRoutes = group(
  { section: 'Pastes', label: 'other', protocol: TEXT },

  // `/raw/ID` or `/raw/ID/NAME`. On the site the reply depends on the client, so it must not be cached there.
  route({
    method: 'GET',
    path: '/raw/*',
    label: 'raw',
    caller: 'unchecked',
    describedAs: [
      {
        ...READS,
        id: 'getRaw',
        path: '/raw/:id',
        summary: 'Get the raw bytes',
        description: RAW,
      },
      {
        ...READS,
        id: 'getRawFile',
        path: '/raw/:id/:name',
        summary: 'Get one of several files',
        description: 'It works as the [raw link](#getRaw) of a whole paste does.',
        params: { name: "The file's name, percent-encoded. A `/` in it may be encoded or not." },
      },
    ],
    handle(call) {
      const { services, url, host } = call;
      if (belongsOnContentHost(call)) return redirectTo(services.config.contentUrl, url);
      return sendRaw(call, url.pathname.split('/').slice(2), host !== 'site');
    },
  }),

  // A terminal, or a program that asks for plain text, gets the bytes where a browser gets the page.
  route({
    method: 'GET',
    path: '/:id',
    when: ({ path, userAgent, accept }) =>
      wantsBytes(userAgent, accept) && parsePastePath(path) !== null,
    label: 'raw',
    caller: 'unchecked',
    handle(call) {
      const { services, url, host } = call;
      if (host === 'content') return redirectTo(services.config.siteUrl, url);
      call.replyHeaders.Vary = 'Accept, Accept-Encoding';
      return sendRaw(call, url.pathname.split('/').slice(1), false);
    },
  }),

  // `/signed/ID/GRANT` or `/signed/ID/GRANT/NAME`
  route({
    method: 'GET',
    path: '/signed/*',
    label: 'raw',
    caller: 'unchecked',
    async handle(call) {
      const { services, url } = call;
      if (belongsOnContentHost(call)) return redirectTo(services.config.contentUrl, url);
      const [id = '', grant = '', ...name] = url.pathname.split('/').slice(2);
      return send(call, chosen(await openSignedLink(services, id, grant), name), false);
    },
  }),
);
