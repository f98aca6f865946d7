import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { findCharset } from '@/lib/shared/charsets/names';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { decryptPaste, keyMatches } from '@/lib/shared/encryption/encryption';
import { MIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import type { Reply } from './http';
import { charsetOf } from './inputs';
import { locate } from './link';
import { fileFailure, keepAside } from './private-files';
import { passwordHeader, type SiteOptions } from './site';
import { pastePassword, printable, printableJson, say } from './terminal';

const MOST_SHOWN_BYTES = 100 * MIB;

export interface GetFlags extends SiteOptions {
  output?: string;
}

interface Opened {
  bytes: Uint8Array;
  charset: string | null;
}

/** Before the paste is opened, which may use it up. */
async function checkKey({ keyCheck }: PasteMetadata, key: string | null): Promise<void> {
  if (keyCheck === undefined || (await keyMatches(key ?? '', keyCheck))) return;
  const fault = key === null ? 'the link has no key' : 'the key in the link is wrong';
  throw new Failure(
    `This paste is encrypted, and ${fault}. Give the whole link, in quotes, with its #key= part.`,
    'denied',
  );
}

function checkWritable(file: string): void {
  if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(`${file} is a folder. Name a file in it.`, 'usage');
  }
  try {
    fs.accessSync(fs.existsSync(file) ? file : path.dirname(file), fs.constants.W_OK);
  } catch (error) {
    throw fileFailure('write', file, error);
  }
}

async function opened(
  paste: PasteMetadata,
  { body, headers }: Reply,
  key: string | null,
): Promise<Opened> {
  const isWhole = !paste.sha256 || paste.sha256 === createHash('sha256').update(body).digest('hex');
  const [, label = ''] = /charset=([\w-]+)/.exec(headers['content-type'] ?? '') ?? [];
  const plain = paste.encrypted
    ? await decryptPaste(body, key ?? '')
    : { bytes: body, charset: findCharset(label) };
  if (isWhole && plain) return plain;
  throw new Failure('The paste arrived damaged. Try again, or ask its author for a new link.');
}

/** False if it did not all go out. The stream's own listener reports why. */
function written(output: Uint8Array | string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(output, (error) => resolve(!error)));
}

/** A file or a pipe gets the exact bytes. A terminal gets text that cannot command it. */
async function deliver(
  { bytes, charset: named }: Opened,
  file: string | undefined,
  mode: number,
): Promise<boolean> {
  if (file !== undefined) {
    try {
      fs.writeFileSync(file, bytes, { mode });
      return true;
    } catch (error) {
      throw fileFailure('write', file, error);
    }
  }
  if (!process.stdout.isTTY) return written(bytes);

  const charset = bytes.length <= MOST_SHOWN_BYTES && (await charsetOf(bytes, named));
  if (!charset)
    throw new Failure(
      'This paste is binary, or too large to show in a terminal. Save it with -o FILE.',
    );
  const text = printable(decodeText(bytes, charset), { colours: true });
  return written(`${text}\x1b[0m${text.endsWith('\n') ? '' : '\n'}`);
}

export async function get(link: string, flags: GetFlags): Promise<void> {
  const { site, id, key, remembered } = await locate(link, flags);
  // Whoever made a paste may read it while it waits for its scan.
  const headers = remembered && { 'X-Delete-Token': remembered.deleteToken };
  const paste = await site.json<PasteMetadata>('id', `pastes/${id}`, { method: 'GET', headers });
  if (flags.json) return console.log(printableJson(paste));
  await checkKey(paste, key);
  const file = flags.output === '-' ? undefined : flags.output;
  if (file !== undefined) checkWritable(file);
  const password = paste.passwordProtected ? await pastePassword({ isNew: false }) : null;

  const reply = await site.send(`pastes/${id}/reveal`, {
    method: 'POST',
    headers: { ...headers, ...passwordHeader(password) },
    once: paste.burn,
  });
  const content = await opened(paste, reply, key);
  if (paste.burn) say('This paste could be read only once, and is now gone from the server.');
  let delivered = false;
  try {
    delivered = await deliver(content, file, allowedFor(paste).draftable ? 0o666 : 0o600);
  } finally {
    if (paste.burn && !delivered) keepAside('The paste', id, content.bytes);
  }
}
