// Finding a paste's other versions.
import type { VersionList } from '@/lib/shared/api/api-types';
import type { Located } from './link';
import { find, type Found, headersFor } from './open';
import { isRefusal } from './refusal';
import { recallAt, type RememberedPaste } from './remembered';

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
    // A version that was deleted alone has no metadata, but its refusal names the newest.
    if (isRefusal(error, 410) && error.latestId) return findOther(error.latestId);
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
