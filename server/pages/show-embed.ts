// Answers for `/ID/embed`. Its refusals can be framed too, so that a wiki shows their sentence.
import { limitRead } from '@/lib/callers/limits';
import { clientOf } from '@/lib/http/client-header';
import { embedSecurityHeaders } from '@/lib/http/page-security';
import { isUsualEmbed, openEmbed } from '@/lib/pastes/embed/open-embed';
import { pasteLinks } from '@/lib/pastes/metadata';
import { type EmbedView, findTheme, parseEmbedQuery } from '@/lib/shared/pages/embed';
import { isPasteId, type PastePath } from '@/lib/shared/paste/paste-id';
import { embedViewOf } from './load-data';
import { finish, type PageReply, pasteReply, problemReply, type Visit } from './reply';
import { loadShells } from './shells';

async function frameOf(visit: Visit, view: EmbedView) {
  const { config } = visit.services;
  const shells = await loadShells(config);
  return finish(visit, shells.embed(view), (nonce) => embedSecurityHeaders(config, nonce));
}

export async function showEmbed(visit: Visit, { id, extension }: PastePath): Promise<PageReply> {
  const { services, url, gzipped } = visit;
  const client = clientOf(visit.headers);
  const open = () => openEmbed(services, id);
  try {
    limitRead(services, client);
    const paste = await open();
    const options = { ...parseEmbedQuery(url.searchParams), extension };
    const make = async () => frameOf(visit, await embedViewOf(services, client, paste, options));
    const keptAs = isUsualEmbed(paste, options)
      ? `embed ${options.theme}${gzipped ? ' gzip' : ''}`
      : null;
    return await pasteReply(visit, paste, { open, make, keptAs });
  } catch (error) {
    const { config } = services;
    return problemReply(visit, error, (problem) => {
      const leadsOn = isPasteId(id) && (!problem.reason || problem.superseded);
      return frameOf(visit, {
        siteName: config.siteName,
        options: { theme: findTheme(url.searchParams) },
        problem,
        pasteUrl: leadsOn ? pasteLinks(config, id).url : null,
      });
    });
  }
}
