import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { detectCharsetOnDemand } from '@/lib/shared/charsets/detect-on-demand';
import { namedCharset } from '@/lib/shared/charsets/named';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import { SECOND } from '@/lib/shared/units/duration';
import { formatSize, MIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { INTERRUPTED_EXIT, interruptibleInput } from './interrupt';
import { fileFailure } from './private-files';
import { MAX_BYTES, overAnyLimit, readAll } from './read-all';
import { say } from './terminal';

export const STANDARD_INPUT = '-';

/** Telling an encoding makes a string of the bytes, and a string holds less than a file can. */
const CHARSET_SAMPLE_BYTES = 100 * MIB;
const TIME_TO_CANCEL_MS = 3 * SECOND;

interface Source {
  /** As it is called in a message. */
  label: string;
  /** The one that it gets if none is given. */
  title: string | null;
  size: number;
  /** False for a pipe. */
  canBeReread: boolean;
}

export interface SingleInput extends Source {
  fileName: string | null;
  /** Read once, so that every retry sends the same bytes of a log that is still growing. */
  bytes: Buffer<ArrayBuffer>;
}

/** Two files or more. */
export interface Bundle extends Source {
  files: { name: string; bytes: Buffer<ArrayBuffer> }[];
}

export type Input = SingleInput | Bundle;

export async function charsetOf(bytes: Uint8Array, named?: string | null) {
  const sample = bytes.subarray(0, CHARSET_SAMPLE_BYTES);
  return named ? namedCharset(sample, named) : detectCharsetOnDemand(sample);
}

export const emptyInput = (label: string) =>
  new Failure(`${label} is empty, so there is nothing to paste.`);

export const isFolder = (file: string) =>
  file !== STANDARD_INPUT && fs.statSync(file).isDirectory();

export function checkExists(file: string): void {
  if (file === STANDARD_INPUT || fs.existsSync(file)) return;
  throw new Failure(`There is no file or command named ${file}. See pastewell --help.`, 'usage');
}

/** Before the first paste is made, so that a slip in the last name does not leave half a job. */
export function checkFile(file: string): void {
  checkExists(file);
  if (file === STANDARD_INPUT) return;
  const stats = fs.statSync(file);
  if (stats.size > MAX_BYTES) throw overAnyLimit(file);
  // It is read to be sure, since the files under /proc have contents and no size.
  if (stats.isFile() && stats.size === 0 && fs.readFileSync(file).length === 0)
    throw emptyInput(file);
}

/** Ctrl+C is how `tail -f` is ended, but it may also have been meant to stop the paste. */
async function offerToCancel(size: number): Promise<void> {
  if (size === 0) process.exit(INTERRUPTED_EXIT);
  say(`\nPasting the ${formatSize(size)} read so far. Press Ctrl+C again to cancel.`);
  if (process.stderr.isTTY) await sleep(TIME_TO_CANCEL_MS);
}

export async function readInput(file: string): Promise<Input> {
  const isStandard = file === STANDARD_INPUT;
  const label = isStandard ? 'The input' : file;
  if (isStandard && process.stdin.isTTY) say('Type or paste the text, then press Ctrl+D.');

  const isPipe = isStandard && !process.stdin.isTTY;
  const pipe = isPipe ? interruptibleInput(['SIGINT'], () => process.stdin.destroy()) : null;
  const source = pipe?.chunks ?? (isStandard ? process.stdin : fs.createReadStream(file));
  const bytes = await readAll(source, label).catch((error: unknown) => {
    throw error instanceof Failure ? error : fileFailure('read', file, error);
  });
  if (await pipe?.wasInterrupted()) await offerToCancel(bytes.length);
  if (bytes.length === 0) throw emptyInput(label);

  const isFile = !isStandard && fs.statSync(file).isFile();
  const fileName = isFile ? titleOfFile(path.basename(file)) : null;
  return { label, title: fileName, fileName, bytes, size: bytes.length, canBeReread: isFile };
}
