import type { CreatedPaste } from '@/lib/shared/api-types';
import { refusalFrom, unreachable } from '../../browser/api';
import type { PreparedPaste } from './prepare-paste';

/** A captive portal or a proxy may answer with a page of its own. */
function createdFrom({ status, responseText }: XMLHttpRequest): CreatedPaste | null {
  try {
    return status === 201 ? (JSON.parse(responseText) as CreatedPaste) : null;
  } catch {
    return null;
  }
}

/** Through XMLHttpRequest, because `fetch` does not tell how much has been sent. */
export function upload(
  { query, headers, body }: PreparedPaste,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<CreatedPaste> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open('POST', `/api/v1/pastes?${query}`);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded }) => onProgress(loaded / body.length);
    request.onerror = request.onabort = () => reject(unreachable());
    request.onload = () => {
      const created = createdFrom(request);
      if (created) resolve(created);
      else reject(refusalFrom(request.status, request.responseText));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(body);
  });
}
