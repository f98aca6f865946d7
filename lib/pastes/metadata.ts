import type { Config } from '@/lib/infra/config/config';
import type { Paste } from '@/lib/infra/db/database';
import type { FileMetadata, PasteLinks, PasteMetadata } from '@/lib/shared/api/api-types';
import { encodeName } from '@/lib/shared/files/names';
import { allows, audienceOn } from './audience';
import { filesOf } from './body/manifest';
import { isUnsealed } from './body/stream';
import { viewLimitOf, viewTimes } from './view-limit';

export function pasteLinks(config: Config, id: string): PasteLinks {
  return { id, url: `${config.siteUrl}/${id}`, rawUrl: `${config.contentUrl}/raw/${id}` };
}

export const streamUrl = (config: Config, id: string) => `${config.siteUrl}/api/v1/streams/${id}`;

const WITHHELD = {
  title: null,
  fileName: null,
  syntax: null,
  charset: null,
  imageType: null,
  size: null,
  sha256: null,
  forkOf: null,
};

/** A title or a hash can say much about a text, so they are guarded as the text is. */
export function isWithheld(paste: Paste, passwordChecked: boolean): boolean {
  return !allows(passwordChecked ? { ...paste, passwordHash: null } : paste).opensFreely;
}

function describeFiles(paste: Paste, pasteUrl: string): FileMetadata[] | undefined {
  return filesOf(paste)?.map(({ name, size, sha256, syntax, charset, imageType }) => {
    const rawUrl = `${pasteUrl}/${encodeName(name)}`;
    return { name, size, sha256, syntax, charset, imageType, rawUrl };
  });
}

/** What only its maker is told. */
export const makerFacts = (paste: Paste) => paste.burn && { viewsUsed: viewTimes(paste).length };

export function describePaste(config: Config, paste: Paste, withheld: boolean): PasteMetadata {
  const { title, fileName, syntax, charset, imageType, size, sha256, forkOf } = withheld
    ? WITHHELD
    : paste;
  const links = pasteLinks(config, paste.id);
  return {
    ...links,
    title,
    fileName,
    syntax,
    charset,
    imageType,
    size,
    sha256,
    files: withheld ? null : (describeFiles(paste, links.rawUrl) ?? null),
    forkOf,
    revision: paste.revision ?? 1,
    ...(paste.seriesId !== null && paste.seriesId !== paste.id && { firstId: paste.seriesId }),
    ...(paste.nextId !== null && { superseded: true }),
    ...(isUnsealed(paste) && { live: true }),
    ...audienceOn(config, paste),
    ...(paste.burn && { maxViews: viewLimitOf(paste) }),
    ...(paste.requestId !== null && { requestId: paste.requestId }),
    ...(paste.keyCheck !== null && { keyCheck: paste.keyCheck }),
    createdAt: paste.createdAt.toISOString(),
    expiresAt: paste.expiresAt?.toISOString() ?? null,
  };
}
