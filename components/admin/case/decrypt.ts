// A key is only ever compared and used here, in the moderator's browser.
import { decryptPaste, keyMatches } from '@/lib/shared/encryption/encryption';
import { PastewellError } from '@/lib/shared/errors';
import { type PasteFile, unzipFiles } from '@/lib/shared/files/zip';
import { KIB } from '@/lib/shared/units/size';
import { callApi, unreachable } from '../../browser/api';
import { decodeText } from '../../browser/decode-text';

/** Alone, or in a link, whose = a mail program may have escaped. */
const KEY = /(?<=^|[^\w-]|%3D)[\w-]{43}(?![\w-])/gi;
const PART_CHARACTERS = 64 * KIB;

export interface Decrypted {
  title: string | null;
  /** Just one, with no name, for a single text. */
  files: PasteFile[];
}

/** The key of the paste that has this `keyCheck`, if any of the texts holds it. */
export async function keyAmong(texts: string[], keyCheck: string): Promise<string | null> {
  for (const key of new Set(texts.flatMap((text) => text.match(KEY) ?? [])))
    if (await keyMatches(key, keyCheck)) return key;
  return null;
}

export function inParts(bytes: Uint8Array, charset: string): string[] {
  const text = decodeText(bytes, charset);
  const parts = [];
  for (let start = 0; start < text.length;) {
    const last = start + PART_CHARACTERS - 1;
    const splitsPair = (text.codePointAt(last) ?? 0) > 0xffff;
    parts.push(text.slice(start, (start = last + (splitsPair ? 2 : 1))));
  }
  return parts;
}

/** Fetching the envelope is the preview that the server records. */
export async function decrypt(id: string, key: string): Promise<Decrypted> {
  const reply = await callApi(`/admin/pastes/${id}/envelope`, { method: 'POST' });
  const envelope = await reply.arrayBuffer().catch(() => Promise.reject(unreachable()));
  const opened = await decryptPaste(new Uint8Array(envelope), key);
  if (!opened) {
    throw new PastewellError(
      'invalid_request',
      'The key is right, but the paste is damaged, so nobody can read it.',
    );
  }
  const { title, bytes, syntax, charset } = opened;
  // A ZIP that is not well formed is shown as text, so that it hides nothing.
  const files = opened.files && unzipFiles(bytes);
  return { title, files: files ?? [{ name: '', bytes, syntax, charset, imageType: null }] };
}
