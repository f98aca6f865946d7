import type { PasteMetadata, RawLink } from '@/lib/shared/api-types';
import { decryptPaste, type OpenedPaste } from '@/lib/shared/encryption';
import { encodePasswordHeader, PASSWORD_HEADER } from '@/lib/shared/password-header';
import { callApi, unreachable } from '../../browser/api';
import { type Content, contentInMemory, fetchRaw } from '../content';

export interface Credentials {
  password: string | null;
  /** Already checked against the paste, since opening may use the paste up. */
  key: string | null;
}

function post(paste: PasteMetadata, action: string, password: string | null): Promise<Response> {
  const headers = password === null ? {} : { [PASSWORD_HEADER]: encodePasswordHeader(password) };
  return callApi(`/pastes/${paste.id}/${action}`, {
    method: 'POST',
    headers: headers as HeadersInit,
  });
}

async function reveal(paste: PasteMetadata, password: string | null): Promise<OpenedPaste> {
  const response = await post(paste, 'reveal', password);
  const body = await response.arrayBuffer().catch(() => Promise.reject(unreachable()));
  const title = response.headers.get('X-Paste-Title');
  return {
    bytes: new Uint8Array(body),
    title: title && decodeURIComponent(title),
    syntax: response.headers.get('X-Paste-Syntax'),
    charset: /charset=([\w-]+)/.exec(response.headers.get('Content-Type') ?? '')?.[1] ?? 'utf-8',
  };
}

async function decrypt(paste: PasteMetadata, { password, key }: Credentials) {
  const isCacheable = !paste.burn && !paste.passwordProtected && paste.visibility !== 'private';
  const envelope = isCacheable
    ? new Uint8Array(await (await fetchRaw(paste.rawUrl)).arrayBuffer())
    : (await reveal(paste, password)).bytes;
  const opened = await decryptPaste(envelope, key ?? '');
  if (opened) return opened;
  throw new Error('The key is right, but the paste is damaged. Ask its sender to paste it again.');
}

/** Burns a burn paste. Rejects with a sentence for the user. */
export async function openSealed(paste: PasteMetadata, given: Credentials): Promise<Content> {
  if (paste.encrypted) return contentInMemory(await decrypt(paste, given));
  const content = contentInMemory(await reveal(paste, given.password));
  if (paste.burn) return content;
  return {
    ...content,
    async signedLink() {
      const response = await post(paste, 'raw-link', given.password);
      return ((await response.json()) as RawLink).url;
    },
  };
}
