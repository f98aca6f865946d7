import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { findCredentials } from '@/lib/shared/credentials/credentials';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { MIB } from '@/lib/shared/units/size';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import { Failure } from '../failure';
import { charsetOf, type Input } from './inputs';
import { confirm, say } from './terminal';

const SEARCHED_BYTES = 100 * MIB;
const MOST_SHOWN = 10;

export function sayWarnings(label: string, found: CreatedPaste['warnings']): void {
  const lines = found.slice(0, MOST_SHOWN).map(describeWarning);
  // A file with many must not hide the other files.
  for (const file of new Set(found.slice(MOST_SHOWN).map((warning) => warning.file)))
    lines.push(file === undefined ? 'and more' : `and more in ${file}`);
  say(`${label} seems to hold a credential:\n  ${lines.join('\n  ')}`);
}

export function notPasted(): Failure {
  return new Failure(
    'Nothing was pasted. Remove it, or use --encrypt or --allow-secrets.',
    'credential',
  );
}

async function credentialsIn(input: Input, named?: string): Promise<CreatedPaste['warnings']> {
  const files = 'files' in input ? input.files : [{ name: undefined, bytes: input.bytes }];
  const found = [];
  for (const { name, bytes } of files) {
    const charset = (await charsetOf(bytes, named)) ?? 'utf-8';
    const text = decodeText(bytes.subarray(0, SEARCHED_BYTES), charset);
    found.push(...findCredentials(text).map(({ kind, line }) => ({ kind, line, file: name })));
  }
  return found;
}

/**
 * Asked before anything leaves this machine. With nobody to ask, it does as the server would: a
 * public paste is refused, and any other goes with a warning.
 */
export async function askAboutCredentials(input: Input, isPublic: boolean, charset?: string) {
  const found = await credentialsIn(input, charset);
  if (found.length === 0) return 'none';
  sayWarnings(input.label, found);

  const answer = await confirm('Paste it anyway?');
  if (answer === null && !isPublic) return 'warned';
  if (answer) return 'allowed';
  throw notPasted();
}
