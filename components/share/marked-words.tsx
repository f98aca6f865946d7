const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** Of the scripts that put spaces between words. In the others, a word is marked wherever it is. */
const SPACED = '[\\p{LC}\\p{N}]';
const SYNTAX = /[\\^$.*+?()[\]{}|/]/g;

function whole(word: string): string {
  return new RegExp(`^${SPACED}`, 'u').test(word) ? `(?<!${SPACED})${word}(?!${SPACED})` : word;
}

interface MarkedWordsProps {
  text: string;
  search: string;
  /** A name is also found by any part of it. */
  isName?: boolean;
}

/** Marks what a search found in a text, in any case. */
export function MarkedWords({ text, search, isName }: MarkedWordsProps) {
  const typed = isName && search.trim().replace(SYNTAX, '\\$&');
  const patterns = [...(typed ? [typed] : []), ...(search.match(WORD) ?? []).map(whole)];
  if (patterns.length === 0) return text;
  return text.split(new RegExp(`(${patterns.join('|')})`, 'iu')).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <mark key={at} className="rounded-xs bg-warning-tint font-semibold text-warning">
        {part}
      </mark>
    ),
  );
}
