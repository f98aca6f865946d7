import type { PasteMetadata, RawLink } from '@/lib/shared/api/api-types';
import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { type PasteFile, unzipFiles } from '@/lib/shared/files/zip';
import { allowedFor } from '@/lib/shared/paste/audience';
import { callApi, fetchJson, passwordHeaders, unreachable } from '../../browser/api';
import { bytesOf, fetchRaw } from '../content';
import type { InMemory } from './content-in-memory';

export interface Credentials {
  password: string | null;
  /** Already checked against the paste, since opening may use the paste up. */
  key: string | null;
  /** Headers for a held paste, which only its maker can read, and only by `reveal`. */
  asMaker?: Record<string, string>;
}

export interface WholePaste extends InMemory {
  /** The bytes are the ZIP of several files. */
  files?: boolean;
  /** Of a view-limited paste, now that this view is used. */
  viewsLeft?: number;
}

const post = ({ password, asMaker }: Credentials) => ({
  method: 'POST',
  headers: { ...passwordHeaders(password), ...asMaker },
});

export async function signedLinkOf({ id }: PasteMetadata, given: Credentials): Promise<string> {
  return (await fetchJson<RawLink>(`/pastes/${id}/raw-link`, post(given))).url;
}

async function reveal({ id, burn }: PasteMetadata, given: Credentials): Promise<WholePaste> {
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
    viewsLeft: burn ? Number(response.headers.get('X-Paste-Views-Left')) : undefined,
    files: type === 'application/zip',
    charset: /^text\/plain; ?charset=([\w-]+)/.exec(type)?.[1] ?? null,
    imageType: /^image\/(?:png|jpeg|gif|webp)$/.exec(type)?.[0] ?? null,
  };
}

async function download(paste: PasteMetadata): Promise<WholePaste> {
  const { title, fileName, syntax, charset, imageType } = paste;
  const known = { title, fileName: fileName ?? undefined, syntax, charset, imageType };
  return {
    ...known,
    files: paste.files !== null,
    bytes: await bytesOf(await fetchRaw(paste.rawUrl)),
  };
}

/** All of a paste, decrypted. It uses a view if they are limited, and rejects with a sentence for the user. */
export async function readPaste(paste: PasteMetadata, given: Credentials): Promise<WholePaste> {
  const isLinked = allowedFor(paste).openedByLink && !given.asMaker;
  const stored = await (isLinked ? download(paste) : reveal(paste, given));
  if (!paste.encrypted) return stored;
  const opened = await decryptPaste(stored.bytes, given.key ?? '');
  if (opened) return { ...opened, imageType: null, viewsLeft: stored.viewsLeft };
  throw new Error('The key is right, but the paste is damaged. Ask its sender to paste it again.');
}

export function unpack(zip: Uint8Array<ArrayBuffer>): PasteFile[] {
  const files = unzipFiles(zip);
  if (files) return files;
  throw new Error('The files of this paste are damaged. Ask its sender to paste them again.');
}
