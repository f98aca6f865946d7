import { encodeName } from '@/lib/shared/files/names';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { isPasteId, parsePastePath } from '@/lib/shared/paste/paste-id';

/**
 * The raw link of the paste that an image's address names, or null if that is not a paste of this
 * site. It is put together afresh, so a document can make the browser ask for nothing else.
 */
export function ownImageUrl(address: string, siteUrl: string, contentUrl: string): string | null {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || (url.origin !== siteUrl && url.origin !== contentUrl)) return null;
  const [, paste = url.pathname, name] = /^\/raw(\/[^/]+)(\/.+)?$/.exec(url.pathname) ?? [];
  const id = parsePastePath(paste)?.id ?? '';
  const { key, file } = parseFragment(url.hash);
  if (!isPasteId(id) || key) return null;

  const folder = `${contentUrl}/raw/${id}`;
  const raw = new URL(folder + (name ?? (file ? `/${encodeName(file)}` : '')));
  if (url.searchParams.has('latest')) raw.search = 'latest';
  return raw.href.startsWith(folder) ? raw.href : null;
}
