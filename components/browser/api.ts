import type { Problem } from '@/lib/shared/api-types';
import { PastewellError } from '@/lib/shared/errors';

export function unreachable(): PastewellError {
  return new PastewellError(
    'unavailable',
    'The server could not be reached. Check your connection and try again.',
  );
}

/** A proxy in front of the site may answer with something other than a problem. */
export function refusalFrom(status: number, body: string): PastewellError {
  try {
    const { code, detail, field, limit, reason } = JSON.parse(body) as Problem;
    if (code && detail) return new PastewellError(code, detail, { field, limit, reason });
  } catch {
    // Not JSON, so the status is all there is to go on.
  }
  return status === 413
    ? new PastewellError(
        'too_large',
        'The paste is too large for this server. Shorten it, or split it.',
      )
    : new PastewellError(
        'unavailable',
        `The server answered with status ${status}. Try again in a few seconds.`,
      );
}

/** Resolves with a successful reply, and rejects only with a PastewellError. */
export async function callApi(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/v1${path}`, init).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  throw refusalFrom(response.status, await response.text().catch(() => ''));
}

export async function deletePaste(id: string, deleteToken: string): Promise<void> {
  await callApi(`/pastes/${id}`, { method: 'DELETE', headers: { 'X-Delete-Token': deleteToken } });
}
