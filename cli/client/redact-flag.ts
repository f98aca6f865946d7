import fs from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { REDACTION_LEVELS } from '@/lib/shared/redaction/levels';
import { Failure } from '../failure';

const levelOf = (word = '') =>
  REDACTION_LEVELS.find((level) => level === word.trim().toLowerCase());

export function redactOption(): Option {
  const option = new Option(
    '--redact [what]',
    'mask credentials (secrets), IP addresses, emails and home folders (personal), or by default all',
  );
  option.flags = '--redact[=what]';
  return option.argParser((word) => {
    const level = levelOf(word);
    if (!level) throw new InvalidArgumentError('Expected secrets, personal or all.');
    return level;
  });
}

/** Commander would take the file after a bare `--redact` for its value, so that is spelt out first. */
export function withRedactLevel(args: string[], { options }: Command): string[] {
  const takesValue = (arg?: string) =>
    options.some(({ required, short, long }) => required && arg && [short, long].includes(arg));
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((arg, at) => {
    if (arg !== '--redact' || at > end || takesValue(args[at - 1])) return arg;
    const next = args[at + 1] ?? '';
    if (!levelOf(next)) return '--redact=all';
    if (!fs.existsSync(next)) return arg;
    throw new Failure(
      `${next} could be what to mask or what to paste. Write --redact=${next}, or --redact ./${next}`,
      'usage',
    );
  });
}
