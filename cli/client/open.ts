// Reading a paste, in two steps. Only the second can use a view.
import { createHash } from 'node:crypto';
import { unescape } from 'node:querystring';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { findCharset } from '@/lib/shared/charsets/names';
import { decryptPaste, keyMatches } from '@/lib/shared/encryption/encryption';
import { nameProblem } from '@/lib/shared/files/names';
import { type PasteFile, unzipFiles } from '@/lib/shared/files/zip';
import { downloadName } from '@/lib/shared/paste/download-name';
import { Failure } from '../failure';
import type { Reply } from './http';
import type { Located } from './link';
import { Refusal } from './refusal';
import { passwordHeader, tokenHeader } from './site';
import { pastePassword, printableLine } from './terminal';

export interface Found extends Located {
  paste: PasteMetadata;
}

export interface Opened extends Pick<PasteMetadata, 'id' | 'title' | 'syntax' | 'charset'> {
  fileName?: string;
  imageType?: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** The bytes are the ZIP of several files. */
  isZip: boolean;
  /** Of a view-limited paste, if the site said. */
  viewsLeft?: number;
}

/** Whoever made a paste may read it while it waits for its scan. */
export function headersFor({ remembered }: Located, password: string | null) {
  return { ...tokenHeader(remembered?.deleteToken), ...passwordHeader(password) };
}

/** The API's own advice is for curl. */
function rewordIfPrivate({ site, remembered }: Located, error: unknown): unknown {
  if (!(error instanceof Refusal) || error.exit !== 'denied') return error;
  if (remembered?.sentTo)
    error.message = `You sent this paste to ${remembered.sentTo}, and only they can read it.`;
  else if (error.code === 'forbidden' && site.token === undefined)
    error.message = `This paste is private, and only its owner can read it. To log in, run: pastewell login ${site.origin}`;
  return error;
}

export async function find(located: Located, password: string | null = null): Promise<Found> {
  const call = { method: 'GET', headers: headersFor(located, password) };
  const paste = await located.site
    .json<PasteMetadata>('id', `pastes/${located.id}`, call)
    .catch((error: unknown) => Promise.reject(rewordIfPrivate(located, error)));
  return { ...located, paste };
}

export async function checkKey({ paste: { keyCheck }, key }: Found): Promise<void> {
  if (keyCheck === undefined || (await keyMatches(key ?? '', keyCheck))) return;
  const fault = key === null ? 'the link has no key' : 'the key in the link is wrong';
  throw new Failure(
    `This paste is encrypted, and ${fault}. Give the whole link, in quotes, with its #key= part.`,
    'denied',
  );
}

export async function passwordFor({ paste }: Found, what?: string): Promise<string | null> {
  return paste.passwordProtected ? pastePassword({ what }) : null;
}

function fromHeaders({ body, headers }: Reply): Omit<Opened, 'id'> {
  const type = headers['content-type'] ?? '';
  // Unlike decodeURIComponent, it never throws, which would waste a view.
  const text = (name: string) => unescape(String(headers[name] ?? '')) || null;
  return {
    bytes: body,
    title: text('x-paste-title'),
    fileName: text('x-paste-file-name') ?? undefined,
    syntax: text('x-paste-syntax'),
    charset: findCharset(/charset=([\w-]+)/.exec(type)?.[1] ?? ''),
    imageType: /^image\/\w+$/.exec(type)?.[0],
    isZip: type === 'application/zip',
  };
}

export async function open(found: Found, password: string | null): Promise<Opened> {
  const { site, id, key, paste } = found;
  if (paste.live) {
    throw new Failure(
      `This paste is still being written. To read it as it grows, run: pastewell get --follow ${paste.url}`,
      'unavailable',
    );
  }
  const call = { method: 'POST', headers: headersFor(found, password), once: paste.burn };
  const ifInDoubt = 'That may have used a view, so it was not tried again.';
  const reply = await site.send(`pastes/${id}/reveal`, { ...call, ifInDoubt });
  if (!paste.sha256 || paste.sha256 === createHash('sha256').update(reply.body).digest('hex')) {
    const left = String(reply.headers['x-paste-views-left']);
    const viewsLeft = /^\d+$/.test(left) ? Number(left) : undefined;
    if (!paste.encrypted) return { id, viewsLeft, ...fromHeaders(reply) };
    const plain = await decryptPaste(reply.body, key ?? '');
    if (plain) return { id, viewsLeft, ...plain, isZip: plain.files === true };
  }
  throw new Failure('The paste arrived damaged. Try again, or ask its author for a new link.');
}

/** A paste of one file from a folder has that file's path for its title. */
function nameOfSingle(opened: Opened): string {
  const { title, fileName } = opened;
  const isPath = title !== null && title.endsWith(`/${fileName}`) && !nameProblem(title);
  return isPath ? title : downloadName(opened);
}

/** A single text counts as one file. */
export function filesOf(opened: Opened): PasteFile[] {
  const { bytes, syntax, charset, imageType = null, isZip } = opened;
  if (!isZip) return [{ name: nameOfSingle(opened), bytes, syntax, charset, imageType }];
  const files = unzipFiles(bytes);
  if (files) return files;
  throw new Failure(
    'The files of this paste are damaged, or their names are not safe to use. Ask its author for a new link.',
  );
}

export function fileNamed(opened: Opened, name: string): PasteFile {
  const files = filesOf(opened);
  const file = files.find((each) => each.name.normalize() === name.normalize());
  if (file) return file;
  const lines = [
    `This paste has no file named ${name}. It has:`,
    ...files.map((each) => each.name),
  ];
  throw new Failure(lines.map(printableLine).join('\n  '), 'missing');
}
