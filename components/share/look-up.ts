import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isPastewellError } from '@/lib/shared/errors';
import type { Deletable } from '@/lib/shared/paste/delete-link';
import { fetchJson, tokenHeaders } from '../browser/api';
import { alreadyGone, type Deletion } from './delete-paste';

/** How a paste stands now, for its maker: its newest version, if it has been edited. It never burns one. */
export async function lookUp({ id, deleteToken }: Deletable): Promise<PasteMetadata | Deletion> {
  const headers = tokenHeaders(deleteToken);
  const describe = (version: string) =>
    fetchJson<PasteMetadata>(`/pastes/${version}?preview=true`, { headers });
  return describe(id)
    .then(
      (paste) => (paste.latestId && paste.latestId !== id ? describe(paste.latestId) : paste),
      (error: unknown) => {
        if (isPastewellError(error) && error.facts.latestId) return describe(error.facts.latestId);
        throw error;
      },
    )
    .catch(alreadyGone);
}
