import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import type { PasteFile } from '@/lib/shared/files/zip';
import type { FirstLines } from '@/lib/shared/pages/first-lines';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { unreachable } from '../browser/unreachable';
import type { Sheet, SourceSheet } from './text/sheet';

/** A paste that this visitor may read, however it was opened. */
export interface Opened {
  title: string | null;
  /** Only for one of several files. */
  name?: string;
  /** Only where a download is made from memory. */
  fileName?: string | null;
  language?: string;
  /** Null for anything but text. */
  charset: string | null;
  imageType?: string | null;
  size: number;
  /** All of them or a PastewellError, never a part. */
  bytes(): Promise<Blob>;
  /** Null if no link gives it, so that a download is made from memory. */
  rawUrl: string | null;
  isZip?: boolean;
  /** It is still being written, and its bytes are those so far. */
  isLive?: boolean;
  /** A short-lived address of its bytes, for a paste that has no lasting one. */
  signedLink?(): Promise<string>;
}

/** A text for the viewer. */
export interface Content extends Opened, FirstLines {
  kind: 'text';
  language: string;
  charset: string;
  /** Its reader chose that encoding. */
  isRecoded?: boolean;
  /** Made as it arrived, for a text that is or was live. */
  sheets?: Sheets;
}

export interface Sheets {
  source: SourceSheet;
  /** Only if it has terminal codes. */
  terminal?: Sheet;
}

/** Binary, or too long for the viewer. */
export interface FileContent extends Opened {
  kind: 'file';
  /** The first lines of a text, where they are at hand. */
  preview: string | null;
  /** Only for a format that holds pixels and nothing that can run. */
  imageUrl: string | null;
}

export interface ListedFile {
  name: string;
  size: number;
  rawUrl: string | null;
  /** Null for anything but an image that is safe to show. */
  imageUrl: string | null;
  /** The content itself where it is at hand. */
  open(): Content | FileContent | Promise<Content | FileContent>;
}

/** A paste of several files. Its own bytes are their ZIP. */
export interface Several extends Opened {
  kind: 'files';
  files: ListedFile[];
  /** What the page starts with. */
  first: Content | FileContent;
  unpack(): Promise<PasteFile[]>;
}

export type AnyContent = Content | FileContent | Several;

/** What the server says of a paste, or of one of its files. */
export type Described = Pick<
  PasteMetadata,
  'title' | 'syntax' | 'charset' | 'imageType' | 'size' | 'rawUrl'
>;

export async function fetchRaw(rawUrl: string): Promise<Blob> {
  const response = await fetch(rawUrl).catch(() => Promise.reject(unreachable()));
  if (response.status === 410)
    throw new PastewellError('gone', 'This paste has just expired or been deleted.');
  if (!response.ok) throw unreachable();
  return response.blob().catch(() => Promise.reject(unreachable()));
}

export const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export function contentOfPage(paste: Described, { preview, complete }: FirstLines): Content {
  let fetched: Blob | undefined;
  return {
    kind: 'text',
    preview,
    complete,
    title: paste.title,
    language: paste.syntax ?? PLAIN_TEXT,
    charset: paste.charset ?? 'utf-8',
    size: paste.size ?? 0,
    rawUrl: paste.rawUrl,
    async bytes() {
      const blob = fetched ?? (await fetchRaw(paste.rawUrl));
      if (blob.size !== paste.size) throw unreachable();
      return (fetched = blob);
    },
  };
}
