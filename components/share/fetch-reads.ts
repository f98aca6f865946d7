import type { Reads } from '@/lib/shared/api/api-types';
import { fetchJson, tokenHeaders } from '../browser/api';

/** Its maker may ask also once the paste has ended, and on a site for members. Its owner needs no token. */
export function fetchReads(id: string, deleteToken: string | null): Promise<Reads> {
  return fetchJson(`/pastes/${id}/reads`, { headers: tokenHeaders(deleteToken) });
}
