// Finding a paste's other versions.
import type { VersionList } from '@/lib/shared/api/api-types';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { sendOnce } from './http';
import type { Located } from './link';
import { find, type Found, headersFor } from './open';
import { isRefusal } from './refusal';
import { recallAt, type RememberedPaste } from './remembered';

/** A version that was deleted alone has no metadata, but its page still leads to the newest. */
async function successorOf({ site, id }: Located): Promise<string | null> {
  const url = new URL(`/latest/${id}`, site.origin);
  const reply = await sendOnce(url, { method: 'GET' }).catch(() => null);
  const next = URL.parse(reply?.headers.location ?? '', url)?.pathname.slice(1) ?? '';
  return isPasteId(next) && next !== id ? next : null;
}

export async function findLatest(located: Located): Promise<Found> {
  const findOther = (id: string) => {
    const remembered = recallAt(located.site.origin).find((paste) => paste.id === id);
    return find({ ...located, id, remembered });
  };
  try {
    const found = await find(located);
    const { id, latestId = id } = found.paste;
    return latestId === id ? found : await findOther(latestId);
  } catch (error) {
    const next = isRefusal(error, 410) && error.superseded && (await successorOf(located));
    if (next) return findOther(next);
    throw error;
  }
}

/** What is remembered of this version or else of another, since any one's delete token serves for all. */
export async function recallAnyVersion(
  found: Found,
  password: string | null,
): Promise<RememberedPaste | undefined> {
  const { site, id, remembered, paste } = found;
  if (remembered || (paste.versionCount ?? 1) === 1) return remembered;
  const call = { method: 'GET', headers: headersFor(found, password) };
  const { items } = await site.json<VersionList>('items', `pastes/${id}/versions`, call);
  return recallAt(site.origin).find((known) => items.some((version) => version.id === known.id));
}
