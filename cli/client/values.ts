// Options' values are checked here, before a pipe has been read and cannot be read again.
import { InvalidArgumentError } from 'commander';
import { EXPECTED_CHARSET, findCharset } from '@/lib/shared/charsets/names';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import { parseExpiry } from '@/lib/shared/units/duration';
import { formatCount } from '@/lib/shared/units/count';
import { parseSize } from '@/lib/shared/units/size';

function checked(problemWith: (text: string) => string | false) {
  return (text: string) => {
    const problem = problemWith(text);
    if (problem) throw new InvalidArgumentError(problem.replace(/^e/, 'E'));
    return text;
  };
}

export const expiry = checked((text) => {
  const parsed = parseExpiry(text);
  return 'problem' in parsed && parsed.problem;
});

export const title = checked(
  (text) =>
    titleOfFile(text) !== text && `Expected one line of up to ${MAX_TITLE_CHARACTERS} characters.`,
);

export const VISIBILITIES = ['public', 'unlisted', 'members', 'private'];

export const visibility = (text: string) =>
  checked(
    (word) => !VISIBILITIES.includes(word) && 'Expected public, unlisted, members or private.',
  )(text.toLowerCase());

export const charset = (label: string) =>
  checked((name) => !name && EXPECTED_CHARSET)(findCharset(label) ?? '');

export const deleteToken = checked(
  (text) => !/^[!-~]+$/.test(text) && 'Expected the whole delete token.',
);

export function wholeNumber(min: number, max: number) {
  return (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from ${min} to ${formatCount(max)}.`);
  };
}

export function size(text: string): number {
  const bytes = parseSize(text);
  if (bytes) return bytes;
  throw new InvalidArgumentError('Expected a size, such as 500KB or 10MiB.');
}
