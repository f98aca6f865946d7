// The body of several files is the gzip of their ZIP, like any other. Each file in it is deflated
// by itself, and the manifest says where, so that one can be read without inflating the rest.
import type { Paste } from '@/lib/infra/db/database';
import { PastewellError } from '@/lib/shared/errors';
import { baseName } from '@/lib/shared/files/names';

/** The blocks of one file in the stored body, and the CRC-32 of what they inflate to. */
export interface Blocks {
  at: number;
  length: number;
  crc: number;
}

export type FileFacts = Pick<Paste, 'size' | 'syntax' | 'charset' | 'imageType'> & {
  name: string;
  sha256: string;
};

/** The files of one `filesOf` share this, so that a job which reads them all fetches the body once. */
export interface Whole {
  paste: Paste;
  fetched?: Promise<Uint8Array>;
}

/** One file, as a row of its own that can be read like any other. It must never be saved or cached. */
export type PasteFile = Paste & FileFacts & { part: Blocks & { whole: Whole } };

/** A paste, or one of its files. */
export type Readable = Paste & Partial<Pick<PasteFile, 'name' | 'part'>>;

type Entry = Omit<FileFacts, 'name'> & { blocks: Blocks };

export function manifestOf(files: FileFacts[], blocks: Blocks[]) {
  const entries = files.map(({ size, sha256, syntax, charset, imageType }, at) => ({
    size,
    sha256,
    syntax,
    charset,
    imageType,
    blocks: blocks[at],
  }));
  return { fileNames: files.map(({ name }) => name).join('\n'), manifest: JSON.stringify(entries) };
}

/** Null for a single text or file. */
export function filesOf(paste: Paste): PasteFile[] | null {
  if (paste.manifest === null || paste.fileNames === null) return null;
  const names = paste.fileNames.split('\n');
  const whole: Whole = { paste };
  return (JSON.parse(paste.manifest) as Entry[]).map(({ blocks, ...facts }, at) => {
    const name = names[at] ?? '';
    const own = { name, fileName: baseName(name), fileNames: null, manifest: null };
    return { ...paste, ...facts, ...own, part: { ...blocks, whole } };
  });
}

export function fileNamed(paste: Paste, name: string): PasteFile {
  const file = filesOf(paste)?.find((each) => each.name.normalize() === name.normalize());
  if (file) return file;
  throw new PastewellError('not_found', 'This paste has no file of that name.');
}

/** What there is to scan or to check: each of its files, or the paste itself. */
export function contentsOf(paste: Paste): Readable[] {
  return filesOf(paste) ?? [paste];
}
