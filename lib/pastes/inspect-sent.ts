// From what was sent, to the bytes that are stored and what is known of them.
import { subtle } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { shortlist } from '@/lib/shared/credentials/warnings';
import { invalidField } from '@/lib/shared/errors';
import { baseName, namesProblem } from '@/lib/shared/files/names';
import { zipFiles } from '@/lib/shared/files/zip';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { KIB } from '@/lib/shared/units/size';
import type { Inspected } from './admit';
import type { Plain } from './body/write';
import { classify, inspectContent, notText } from './inspect-content';
import { findLeaks } from './leak-check';
import type { Terms } from './terms';

export interface SentFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** In place of the paste's option. */
  syntax?: string;
  charset?: string;
}

export type Sent = Uint8Array<ArrayBuffer> | SentFile[];

interface Findings {
  plain: Plain;
  inspected: Inspected;
  warnings: CreatedPaste['warnings'];
}

/** Past this size, hashing is worth a trip off the event loop. */
const HASH_INLINE_BYTES = 256 * KIB;

export async function hashOf(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= HASH_INLINE_BYTES) return sha256Hex(bytes);
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

/** Refuses files that cannot be one paste. A single file is an ordinary paste, titled by its name. */
export function settleFiles(sent: Sent, options: PasteOptions): [Sent, PasteOptions] {
  if (!Array.isArray(sent)) return [sent, options];
  const problem = namesProblem(sent.map(({ name }) => name));
  if (problem) throw invalidField('files', problem.detail);
  if (options.encrypted)
    throw invalidField('files', 'an encrypted paste is one envelope, with its files inside it.');
  const [first, second] = sent;
  if (!first) throw invalidField('files', 'expected at least one file.');
  if (second) return [sent, options];
  const { name, bytes, syntax = options.syntax, charset = options.charset } = first;
  const { title = titleOfFile(name), fileName = titleOfFile(baseName(name)) } = options;
  return [bytes, { ...options, title, fileName, syntax, charset }];
}

export function sizeOf(sent: Sent): number {
  return Array.isArray(sent) ? sent.reduce((sum, { bytes }) => sum + bytes.length, 0) : sent.length;
}

async function inspectFiles(sent: SentFile[], options: PasteOptions, terms: Terms) {
  const files = [];
  const warnings: Findings['warnings'] = [];
  for (const { name, bytes, syntax = options.syntax, charset = options.charset } of sent) {
    await nextTurn();
    const content = classify(bytes, { fileName: name, syntax, charset });
    if (content.charset === null && !terms.mayBeBinary) throw notText(name);
    if (content.charset !== null) {
      for (const leak of await findLeaks(bytes, content.charset))
        warnings.push({ ...leak, file: name });
    }
    files.push({ ...content, name, bytes, size: bytes.length, sha256: await hashOf(bytes) });
  }

  const { zip, places } = zipFiles(files, crc32);
  const content = { charset: null, imageType: null, syntax: null, keyCheck: null };
  return {
    plain: { bytes: zip, several: { files, places } },
    inspected: { ...content, sha256: await hashOf(zip), files },
    warnings: shortlist(warnings),
  };
}

export async function inspectSent(
  sent: Sent,
  options: PasteOptions,
  terms: Terms,
): Promise<Findings> {
  if (Array.isArray(sent)) return inspectFiles(sent, options, terms);
  const content = inspectContent(sent, options, terms);
  const warnings = content.charset === null ? [] : await findLeaks(sent, content.charset);
  return {
    plain: { bytes: sent },
    inspected: { ...content, sha256: await hashOf(sent) },
    warnings,
  };
}
