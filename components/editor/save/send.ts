import type { CreatedPaste } from '@/lib/shared/api/api-types';
import type { SentPaste } from '@/lib/shared/api/requests';
import { callSite, refusalFrom, unreachable } from '../../browser/api';

/** Whoever sends a paste through a request link is not given its link. */
export type Created = CreatedPaste | SentPaste;

export interface Sending {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** It can be sent any number of times, and makes one paste. */
export interface Prepared {
  send(sending: Sending): Promise<Created>;
  /** Gives up whatever a failed `send` left on the server. */
  abandon?(): void;
  /** The encryption key, which goes into the link and is never sent. */
  key: string | null;
  /** In bytes, as they count towards the limit. */
  size: number;
}

interface Upload {
  method: 'POST' | 'PUT';
  url: string;
  headers?: Record<string, string>;
  body: Blob | Uint8Array<ArrayBuffer>;
}

/** XMLHttpRequest cannot leave out the session's cookie, so this one reports no progress. */
export async function sendAnonymously(
  { url, ...upload }: Upload,
  { signal }: Sending,
): Promise<string> {
  const response = await callSite(url, { ...upload, signal, credentials: 'omit' });
  return response.text().catch(() => Promise.reject(unreachable()));
}

/** Resolves with a successful reply's text. `fetch` would not tell how much has been sent. */
export function sendWithProgress(upload: Upload, { signal, onProgress }: Sending): Promise<string> {
  const { method, url, headers = {}, body } = upload;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => total > 0 && onProgress(loaded / total);
    request.onerror = request.onabort = () => reject(unreachable());
    request.onload = () => {
      const { status, responseText } = request;
      if (status >= 200 && status < 300) resolve(responseText);
      else reject(refusalFrom(status, responseText));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(body);
  });
}
