import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isFile } from '@/lib/shared/pages/paste-view';
import { fetchMetadata } from '../../browser/api';
import type { AnyContent } from '../content';
import { fileBehindLink } from '../file/file-content';
import { filesInMemory } from '../files/several';
import { liveContent } from '../live/live-content';
import { inMemory } from './content-in-memory';
import { type Credentials, readPaste, signedLinkOf } from './read-paste';

export const isSingleFile = (paste: PasteMetadata) => paste.files === null && isFile(paste);

export type Unsealed = AnyContent & { viewsLeft?: number };

/** Uses a view if they are limited. Rejects with a sentence for the user. */
export async function openSealed(paste: PasteMetadata, given: Credentials): Promise<Unsealed> {
  const { password } = given;
  const hasLink = !paste.encrypted && !paste.burn && !given.asMaker;
  const signedLink = hasLink ? () => signedLinkOf(paste, given) : undefined;
  if (signedLink) {
    // A file may be far too large to fetch unasked, and only the password tells whether this is one.
    const known = password === null ? paste : await fetchMetadata(paste.id, password);
    if (known.live) return liveContent(known);
    if (isSingleFile(known)) return fileBehindLink(known, signedLink);
  }
  const whole = await readPaste(paste, given);
  const content = whole.files
    ? filesInMemory(whole, signedLink)
    : { ...inMemory(whole), signedLink };
  return { ...content, viewsLeft: whole.viewsLeft };
}
