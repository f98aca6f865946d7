import { callApi, unreachable } from './api';

type Method = 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export async function jsonOf<Reply>(response: Response): Promise<Reply> {
  if (response.status === 204) return undefined as Reply;
  return response.json().catch(() => Promise.reject(unreachable())) as Promise<Reply>;
}

/** Paths are under `/api/v1`. */
export async function getJson<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  return jsonOf(await callApi(path, { signal }));
}

export async function sendJson<Reply = void>(
  method: Method,
  path: string,
  body: object = {},
): Promise<Reply> {
  const headers = { 'Content-Type': 'application/json' };
  return jsonOf(await callApi(path, { method, headers, body: JSON.stringify(body) }));
}

/** Empty values are left out, and with no others so is the question mark. */
export function withQuery(path: string, query: Record<string, string>): string {
  const given = Object.entries(query).filter(([, value]) => value !== '');
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}
