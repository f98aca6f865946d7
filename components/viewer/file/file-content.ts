import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { type Described, fetchRaw, type FileContent } from '../content';

export function fileOfPage(paste: Described, preview: string | null): FileContent {
  const { title, charset, imageType, size, rawUrl } = paste;
  return {
    kind: 'file',
    title,
    charset,
    imageType,
    size: size ?? 0,
    preview,
    imageUrl: imageType && rawUrl,
    rawUrl,
    bytes: () => fetchRaw(rawUrl),
  };
}

/** A private or password file, which stays on the server until it is asked for. */
export async function fileBehindLink(
  paste: PasteMetadata,
  signedLink: () => Promise<string>,
): Promise<FileContent> {
  return {
    ...fileOfPage(paste, null),
    imageUrl: paste.imageType && (await signedLink()),
    bytes: async () => fetchRaw(await signedLink()),
    signedLink,
  };
}

type Known = Pick<PasteMetadata, 'title' | 'charset' | 'imageType'> & { fileName?: string };

/** A burned or decrypted file. */
export function fileInMemory(bytes: Uint8Array<ArrayBuffer>, known: Known): FileContent {
  const { title, fileName, charset, imageType } = known;
  // A blob's address is on this origin, so its type is never one that a browser would run.
  const blob = new Blob([bytes], { type: imageType ?? 'application/octet-stream' });
  return {
    kind: 'file',
    title,
    fileName,
    charset,
    imageType,
    size: bytes.length,
    preview: null,
    imageUrl: imageType && URL.createObjectURL(blob),
    rawUrl: null,
    bytes: async () => blob,
  };
}
