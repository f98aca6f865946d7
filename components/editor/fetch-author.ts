import type { Author } from '@/lib/shared/pages/editor-settings';
import { fetchJson, nullIf } from '../browser/api';

/** Who is signed in now. A failure is not taken for an anonymous visitor. */
export function fetchAuthor(signal?: AbortSignal): Promise<Author | null> {
  return fetchJson<Author>('/account', { signal }).catch(nullIf('unauthenticated'));
}
