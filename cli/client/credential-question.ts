import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { findCredentials } from '@/lib/shared/credentials/credentials';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { MIB } from '@/lib/shared/units/size';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import type { Counts } from '@/lib/shared/redaction/levels';
import { Failure } from '../failure';
import { charsetOf, type Input } from './inputs';
import type { PasteFlags } from './paste';
import { ask, isYes, say } from './terminal';

const SEARCHED_BYTES = 100 * MIB;
const MOST_SHOWN = 10;

export function sayWarnings(label: string, found: CreatedPaste['warnings']): void {
  const lines = found.slice(0, MOST_SHOWN).map(describeWarning);
  // A file with many must not hide the other files.
  for (const file of new Set(found.slice(MOST_SHOWN).map((warning) => warning.file)))
    lines.push(file === undefined ? 'and more' : `and more in ${file}`);
  say(`${label} seems to hold a credential:\n  ${lines.join('\n  ')}`);
}

export function notPasted({ to }: PasteFlags): Failure {
  return new Failure(
    `Nothing was pasted. Remove it, or use --redact${to ? '' : ', --encrypt'} or --allow-secrets.`,
    'credential',
  );
}

async function credentialsIn(input: Input, named?: string) {
  const files = 'files' in input ? input.files : [{ name: undefined, bytes: input.bytes }];
  const found = [];
  for (const { name, bytes } of files) {
    const charset = (await charsetOf(bytes, named)) ?? 'utf-8';
    const text = decodeText(bytes.subarray(0, SEARCHED_BYTES), charset);
    found.push(...findCredentials(text).map((secret) => ({ ...secret, file: name })));
  }
  return found;
}

type Answer = 'none' | 'warned' | 'allowed' | 'redact';

/**
 * With nobody to ask, it does as the server would: a public paste is refused, and any other goes with
 * a warning. What is only likely never stops a paste, since a question would hang a script on a terminal.
 */
async function askAboutCredentials(input: Input, flags: PasteFlags): Promise<Answer> {
  const found = await credentialsIn(input, flags.charset);
  if (found.length === 0) return 'none';
  sayWarnings(input.label, found);

  const isCertain = found.some(({ likely }) => !likely);
  const typed = isCertain ? await ask('Redact it (r), or paste it anyway? [y/N] ') : null;
  if (typed === null && !(isCertain && flags.visibility === 'public')) {
    say(`To mask credentials before they are sent, use --redact${flags.redact ? '=all' : ''}.`);
    return 'warned';
  }
  if (/^\s*r(?:edact)?\s*$/i.test(typed ?? '')) return 'redact';
  if (isYes(typed ?? '')) return 'allowed';
  throw notPasted(flags);
}

export interface Screened {
  input: Input;
  credentials: Exclude<Answer, 'redact'>;
  redacted?: Counts;
}

/** Asks about credentials, and masks what the flags or the answer say, before anything leaves this machine. */
export async function screen(input: Input, flags: PasteFlags): Promise<Screened> {
  const { encrypt, allowSecrets, redact, charset } = flags;
  let answer: Answer = encrypt || allowSecrets ? 'allowed' : 'none';
  if (answer === 'none' && (!redact || redact === 'personal'))
    answer = await askAboutCredentials(input, flags);

  const level = answer !== 'redact' ? redact : redact ? 'all' : 'secrets';
  const credentials = answer === 'redact' ? 'none' : answer;
  if (!level) return { input, credentials };
  const { redactInput } = await import('./redact-input');
  return { ...(await redactInput(input, level, charset)), credentials };
}
