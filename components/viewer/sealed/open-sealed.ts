import type { PasteMetadata, RawLink } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { isFile } from '@/lib/shared/pages/paste-view';
import { callApi, fetchJson, fetchMetadata, passwordHeaders, unreachable } from '../../browser/api';
import { type Content, fetchRaw, type FileContent } from '../content';
import { fileBehindLink, fileInMemory } from '../file/file-content';
import { contentInMemory } from './content-in-memory';

export interface Credentials {
  password: string | null;
  /** Already checked against the paste, since opening may use the paste up. */
  key: string | null;
  /** Headers for a held paste, which only its maker can read, and only by `reveal`. */
  asMaker?: Record<string, string>;
}

interface Revealed extends Pick<PasteMetadata, 'title' | 'syntax' | 'charset' | 'imageType'> {
  fileName?: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const post = ({ password, asMaker }: Credentials) => ({
  method: 'POST',
  headers: { ...passwordHeaders(password), ...asMaker },
});

async function reveal({ id }: PasteMetadata, given: Credentials): Promise<Revealed> {
  const response = await callApi(`/pastes/${id}/reveal`, post(given));
  const body = await response.arrayBuffer().catch(() => Promise.reject(unreachable()));
  const title = response.headers.get('X-Paste-Title');
  const fileName = response.headers.get('X-Paste-File-Name');
  const type = response.headers.get('Content-Type') ?? '';
  return {
    bytes: new Uint8Array(body),
    title: title && decodeURIComponent(title),
    fileName: fileName === null ? undefined : decodeURIComponent(fileName),
    syntax: response.headers.get('X-Paste-Syntax'),
    charset: /^text\/plain; ?charset=([\w-]+)/.exec(type)?.[1] ?? null,
    imageType: /^image\/(?:png|jpeg|gif|webp)$/.exec(type)?.[0] ?? null,
  };
}

async function decrypt(paste: PasteMetadata, given: Credentials): Promise<Revealed> {
  const envelope =
    allowedFor(paste).openedByLink && !given.asMaker
      ? new Uint8Array(await (await fetchRaw(paste.rawUrl)).arrayBuffer())
      : (await reveal(paste, given)).bytes;
  const opened = await decryptPaste(envelope, given.key ?? '');
  if (opened) return { ...opened, imageType: null };
  throw new Error('The key is right, but the paste is damaged. Ask its sender to paste it again.');
}

function inMemory(revealed: Revealed): Content | FileContent {
  const { bytes, charset } = revealed;
  return charset === null || isFile({ charset, size: bytes.length })
    ? fileInMemory(bytes, revealed)
    : contentInMemory({ ...revealed, charset });
}

/** Burns a burn paste. Rejects with a sentence for the user. */
export async function openSealed(
  paste: PasteMetadata,
  given: Credentials,
): Promise<Content | FileContent> {
  const { password } = given;
  if (paste.encrypted) return inMemory(await decrypt(paste, given));
  if (paste.burn || given.asMaker) return inMemory(await reveal(paste, given));

  const signedLink = async () =>
    (await fetchJson<RawLink>(`/pastes/${paste.id}/raw-link`, post(given))).url;
  // A file may be far too large to fetch unasked, and only the password tells whether this is one.
  const known = password === null ? paste : await fetchMetadata(paste.id, password);
  if (isFile(known)) return fileBehindLink(known, signedLink);
  return { ...inMemory(await reveal(paste, given)), signedLink };
}
