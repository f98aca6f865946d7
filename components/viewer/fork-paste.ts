import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { Editing, ForkSource } from '@/lib/shared/pages/editor-settings';
import { allowedFor } from '@/lib/shared/paste/audience';
import { expiryLike } from '@/lib/shared/paste/expiry-choices';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { fetchJson, tokenHeaders } from '../browser/api';
import { tokenOf } from '../browser/my-pastes';
import { fetchAuthor } from '../editor/fetch-author';
import { startFork } from '../editor/fork/start-fork';
import { bytesOf } from './content';
import type { ForkRequest } from './open-fork';

export { followFork } from '../editor/fork/start-fork';

/** The page may be a cached one, so the server is asked which version is the newest. */
async function editingOf({ paste, content }: ForkRequest): Promise<Editing> {
  const { id, firstId = id, revision, encrypted } = paste;
  const headers = tokenHeaders(tokenOf(paste) ?? null);
  const { latestId = id } = await fetchJson<PasteMetadata>(`/pastes/${id}`, { headers });
  const key = encrypted ? parseFragment(location.hash).key : null;
  return { firstId, latestId, revision, syntax: content.language, key };
}

async function contentsOf({ content, syntax }: ForkRequest) {
  if (content.kind === 'text') {
    const bytes = await bytesOf(await content.bytes());
    return { bytes, charset: content.charset, syntax: syntax ?? content.language };
  }
  const files = await content.unpack();
  const shown = parseFragment(location.hash).file ?? content.first.name;
  return { bytes: new Uint8Array(), charset: 'utf-8', syntax: null, files, shown };
}

/** Resolves only once every byte is there, so a fork can never be of part of a paste. */
export async function forkPaste(request: ForkRequest): Promise<void> {
  const { paste, content, isEdit, settings, show } = request;
  const [contents, author, editing] = await Promise.all([
    contentsOf(request),
    fetchAuthor(),
    isEdit ? editingOf(request) : undefined,
  ]);
  const { openedByLink, opensFreely } = allowedFor(paste);
  const source: ForkSource = {
    ...contents,
    id: paste.id,
    title: content.title,
    life: expiryLike(paste),
    encrypted: paste.encrypted,
    visibility: paste.visibility,
    wasProtected: !openedByLink,
    wasLocked: !opensFreely,
    isOnlyCopy: paste.burn,
    editing,
  };
  startFork({ source, site: settings, author, show });
}
