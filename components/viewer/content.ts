import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import type { FirstLines } from '@/lib/shared/pages/first-lines';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { unreachable } from '../browser/api';

/** A paste that this visitor may read, however it was opened. */
export interface Opened {
  title: string | null;
  /** Only where a download is made from memory. */
  fileName?: string | null;
  language?: string;
  /** Null for anything but text. */
  charset: string | null;
  imageType?: string | null;
  size: number;
  /** All of them or a PastewellError, never a part. */
  bytes(): Promise<Blob>;
  /** It cannot be fetched from a plain link, so a download is made from memory. */
  isInMemory: boolean;
  /** A short-lived address of its bytes, for a paste that has no lasting one. */
  signedLink?(): Promise<string>;
}

/** A text for the viewer. */
export interface Content extends Opened, FirstLines {
  kind: 'text';
  language: string;
  charset: string;
}

/** Binary, or too long for the viewer. */
export interface FileContent extends Opened {
  kind: 'file';
  /** The first lines of a text, where they are at hand. */
  preview: string | null;
  /** Only for a format that holds pixels and nothing that can run. */
  imageUrl: string | null;
}

export async function fetchRaw(rawUrl: string): Promise<Blob> {
  const response = await fetch(rawUrl).catch(() => Promise.reject(unreachable()));
  if (response.status === 410)
    throw new PastewellError('gone', 'This paste has just expired or been deleted.');
  if (!response.ok) throw unreachable();
  return response.blob().catch(() => Promise.reject(unreachable()));
}

export function contentOfPage(paste: PasteMetadata, { preview, complete }: FirstLines): Content {
  let fetched: Blob | undefined;
  return {
    kind: 'text',
    preview,
    complete,
    title: paste.title,
    language: paste.syntax ?? PLAIN_TEXT,
    charset: paste.charset ?? 'utf-8',
    size: paste.size ?? 0,
    isInMemory: false,
    async bytes() {
      const blob = fetched ?? (await fetchRaw(paste.rawUrl));
      if (blob.size !== paste.size) throw unreachable();
      return (fetched = blob);
    },
  };
}
