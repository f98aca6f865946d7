import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { findCredentials } from '@/lib/shared/credentials/credentials';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { MIB } from '@/lib/shared/units/size';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import { Failure } from '../failure';
import type { Input } from './inputs';
import { ask, say } from './terminal';

const SEARCHED_BYTES = 100 * MIB;
const MOST_SHOWN = 10;

export function sayWarnings(label: string, found: CreatedPaste['warnings']): void {
  const lines = found.slice(0, MOST_SHOWN).map(describeWarning);
  if (found.length > MOST_SHOWN) lines.push('and more');
  say(`${label} seems to hold a credential:\n  ${lines.join('\n  ')}`);
}

export function notPasted(): Failure {
  return new Failure(
    'Nothing was pasted. Remove it, or use --encrypt or --allow-secrets.',
    'credential',
  );
}

/**
 * Asked before anything leaves this machine. With nobody to ask, it does as the server would: a
 * public paste is refused, and any other goes with a warning.
 */
export async function askAboutCredentials(input: Input, charset: string, isPublic: boolean) {
  const found = findCredentials(decodeText(input.bytes.subarray(0, SEARCHED_BYTES), charset));
  if (found.length === 0) return 'none';
  sayWarnings(input.label, found);

  const answer = await ask('Paste it anyway? [y/N] ');
  if (answer === null && !isPublic) return 'warned';
  if (/^y(?:es)?$/i.test(answer?.trim() ?? '')) return 'allowed';
  throw notPasted();
}
