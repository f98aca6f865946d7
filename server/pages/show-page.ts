// Answers for the pages that are filled into a shell, under both mounts.
import type { Caller } from '@/lib/callers/caller';
import { limitRead } from '@/lib/callers/limits';
import { callerOfCookie } from '@/lib/http/authenticate';
import { clientOf } from '@/lib/http/client-header';
import { personalHeaders } from '@/lib/http/page-gate';
import { pageSecurityHeaders } from '@/lib/http/page-security';
import { preparedName } from '@/lib/http/paste-headers';
import { UNCACHED } from '@/lib/http/responses';
import { openLink } from '@/lib/pastes/access';
import { namingLatest } from '@/lib/pastes/versions/read-versions';
import { PastewellError } from '@/lib/shared/errors';
import { parseEmbedPath } from '@/lib/shared/pages/embed';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { parseComparePath, parsePastePath } from '@/lib/shared/paste/paste-id';
import type { PasteView } from '@/lib/shared/pages/paste-view';
import { editorSettingsOf, siteSettings, viewOf } from './load-data';
import { finish, type PageReply, pasteReply, problemReply, type Visit } from './reply';
import { loadShells } from './shells';
import { showEmbed } from './show-embed';

async function pageOf(visit: Visit, view: PasteView) {
  const { config } = visit.services;
  const shells = await loadShells(config);
  return finish(visit, shells.pastePage({ view, settings: siteSettings(config) }), (nonce) =>
    pageSecurityHeaders(config, nonce, 'forMember' in view ? undefined : view),
  );
}

async function pastePage(visit: Visit, id: string): Promise<PageReply> {
  const { services, headers, gzipped } = visit;
  let reader: Promise<Caller> | undefined;
  const open = () =>
    openLink(services, id, 'page', () => (reader ??= callerOfCookie(services, headers)));
  const paste = await open().catch(namingLatest(services, id));
  const make = async () => pageOf(visit, await viewOf(services, paste));
  return pasteReply(visit, paste, { open, make, keptAs: preparedName('page', gzipped) });
}

async function frontPage(visit: Visit): Promise<PageReply> {
  const { config } = visit.services;
  const caller = await callerOfCookie(visit.services, visit.headers);
  const shells = await loadShells(config);
  const draft = shells.frontPage(editorSettingsOf(config, caller));
  const { bytes, headers } = finish(visit, draft, (nonce) => pageSecurityHeaders(config, nonce));
  return { status: 200, headers: { ...headers, ...personalHeaders(config, caller) }, bytes };
}

/** It holds nothing of either paste, so it is the same whether or not they exist. */
async function comparePage(visit: Visit): Promise<PageReply> {
  const { bytes, headers } = await pageOf(visit, { kind: 'compare' });
  return { status: 200, headers: { ...UNCACHED, ...headers, 'X-Robots-Tag': 'noindex' }, bytes };
}

/** It never rejects: a refusal or a fault is a page too. */
export async function showPage(visit: Visit): Promise<PageReply> {
  const { pathname } = visit.url;
  const embed = parseEmbedPath(pathname);
  if (embed) return showEmbed(visit, embed);
  try {
    limitRead(visit.services, clientOf(visit.headers));
    if (pathname === '/') return await frontPage(visit);
    if (parseComparePath(pathname)) return await comparePage(visit);
    const path = parsePastePath(pathname);
    if (!path) throw new PastewellError('not_found', NO_SUCH_PAGE);
    return await pastePage(visit, path.id);
  } catch (error) {
    return problemReply(visit, error, (problem) => pageOf(visit, { kind: 'problem', problem }));
  }
}
