import type { Config } from '@/lib/infra/config/config';
import type { Paste } from '@/lib/infra/db/database';
import type { PasteLinks, PasteMetadata } from '@/lib/shared/api/api-types';
import { allows, audienceOf } from './audience';

export function pasteLinks(config: Config, id: string): PasteLinks {
  return { id, url: `${config.siteUrl}/${id}`, rawUrl: `${config.contentUrl}/raw/${id}` };
}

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

export function describePaste(config: Config, paste: Paste, withheld: boolean): PasteMetadata {
  const { title, fileName, syntax, charset, imageType, size, sha256, forkOf } = withheld
    ? WITHHELD
    : paste;
  return {
    ...pasteLinks(config, paste.id),
    title,
    fileName,
    syntax,
    charset,
    imageType,
    size,
    sha256,
    forkOf,
    ...audienceOf(paste),
    ...(paste.keyCheck !== null && { keyCheck: paste.keyCheck }),
    createdAt: paste.createdAt.toISOString(),
    expiresAt: paste.expiresAt?.toISOString() ?? null,
  };
}
