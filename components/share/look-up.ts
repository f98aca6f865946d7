import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { Deletable } from '@/lib/shared/paste/delete-link';
import { fetchJson, tokenHeaders } from '../browser/api';
import { alreadyGone, type Deletion } from './delete-paste';

/** How a paste stands now, for its maker. It never burns one. */
export function lookUp({ id, deleteToken }: Deletable): Promise<PasteMetadata | Deletion> {
  const headers = tokenHeaders(deleteToken);
  return fetchJson<PasteMetadata>(`/pastes/${id}?preview=true`, { headers }).catch(alreadyGone);
}
