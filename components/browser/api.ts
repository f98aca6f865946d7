import type { PasteMetadata, Problem } from '@/lib/shared/api/api-types';
import { type ErrorCode, isPastewellError, PastewellError } from '@/lib/shared/errors';
import { encodePasswordHeader, PASSWORD_HEADER } from '@/lib/shared/api/password-header';
import { unreachable } from './unreachable';

export { unreachable };

/** A proxy in front of the site may answer with something other than a problem. */
export function refusalFrom(status: number, body: string): PastewellError {
  try {
    const { code, detail, ...facts } = JSON.parse(body) as Problem;
    if (code && detail) return new PastewellError(code, detail, facts);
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

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return isPastewellError(error) && codes.includes(error.code);
}

/** For `catch`, where these refusals are an answer and not a failure. */
export function nullIf(...codes: ErrorCode[]) {
  return (error: unknown) => (hasCode(error, ...codes) ? null : Promise.reject(error));
}

/** Resolves with a successful reply, and rejects only with a PastewellError. */
export async function callSite(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  throw refusalFrom(response.status, await response.text().catch(() => ''));
}

export function callApi(path: string, init?: RequestInit): Promise<Response> {
  return callSite(`/api/v1${path}`, init);
}

export async function jsonOf<Reply>(response: Response): Promise<Reply> {
  if (response.status === 204) return undefined as Reply;
  return (await response.json().catch(() => Promise.reject(unreachable()))) as Reply;
}

export async function fetchJson<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  return jsonOf(await callApi(path, init));
}

export function sendJson<Reply = void>(
  method: 'POST' | 'PUT' | 'PATCH' | 'DELETE',
  path: string,
  body: object = {},
): Promise<Reply> {
  const headers = { 'Content-Type': 'application/json' };
  return fetchJson(path, { method, headers, body: JSON.stringify(body) });
}

/** Empty values are left out, and with no others so is the question mark. */
export function withQuery(path: string, query: Record<string, string>): string {
  const given = Object.entries(query).filter(([, value]) => value !== '');
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

export function passwordHeaders(password: string | null): Record<string, string> {
  return password === null ? {} : { [PASSWORD_HEADER]: encodePasswordHeader(password) };
}

export function tokenHeaders(deleteToken: string | null): Record<string, string> {
  return deleteToken === null ? {} : { 'X-Delete-Token': deleteToken };
}

/** Never burns a paste. */
export function fetchMetadata(id: string, password: string | null = null): Promise<PasteMetadata> {
  return fetchJson(`/pastes/${id}`, { headers: passwordHeaders(password) });
}

/** False too when the server cannot say. */
export function ownsPaste(id: string): Promise<boolean> {
  return fetchMetadata(id).then(
    ({ mine }) => mine === true,
    () => false,
  );
}

/** Deletes every version, or with `only` that one. Its owner needs no token. */
export async function deletePaste(id: string, deleteToken: string | null, only = false) {
  const request = { method: 'DELETE', headers: tokenHeaders(deleteToken) };
  await callApi(`/pastes/${id}${only ? '?only=true' : ''}`, request);
}
