// One line of a comparison, cut into the parts that are drawn.
import { diffWordsWithSpace } from 'diff';

/** A longer line is cut down to this much around its first change. */
export const SHOWN_CHARACTERS = 2000;
const LEAD_CHARACTERS = 200;
/** With more changed words than this, or less of the shorter line kept, marks would only be noise. */
const [MOST_WORD_EDITS, LEAST_KEPT] = [60, 0.4];

export interface Line {
  number: number;
  /** Unmarked and marked parts by turns, starting with an unmarked one. */
  parts: string[];
  /** Said only where it is part of the change. */
  ending?: 'CRLF' | 'LF' | 'No newline at the end';
}

const endingOf = (line: string): Line['ending'] =>
  line.endsWith('\r\n') ? 'CRLF' : line.endsWith('\n') ? 'LF' : 'No newline at the end';

/** Characters that have no shape, or that would reorder the line, are spelt out. */
function visible(line: string, from = 0): string {
  const text = line.replace(/\r?\n$/, '');
  const to = from + SHOWN_CHARACTERS;
  const cut = `${from > 0 ? '…' : ''}${text.slice(from, to)}${text.length > to ? '…' : ''}`;
  return cut.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]/gu, (character) => {
    const code = character.charCodeAt(0);
    if (code < 0x20) return String.fromCharCode(0x2400 + code);
    return `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
  });
}

export function plainLine(number: number, line: string, isChanged: boolean): Line {
  const lacksEnding = isChanged && !line.endsWith('\n');
  return { number, parts: [visible(line)], ...(lacksEnding && { ending: endingOf(line) }) };
}

function firstDifference(before: string, after: string): number {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  return at;
}

const inked = (text: string) => text.replace(/\s/g, '').length;

type Marked = Omit<Line, 'number'>;

/** A line and the one that replaced it, with the words that differ marked in each. */
export function markWords(before: string, after: string, ignoresWhitespace: boolean) {
  const isLong = Math.max(before.length, after.length) > SHOWN_CHARACTERS;
  const from = isLong ? Math.max(0, firstDifference(before, after) - LEAD_CHARACTERS) : 0;
  const texts = { before: visible(before, from), after: visible(after, from) };
  const words = diffWordsWithSpace(texts.before, texts.after, { maxEditLength: MOST_WORD_EDITS });
  const kept = words?.filter(({ added, removed }) => !added && !removed).map(({ value }) => value);
  const shorter = Math.min(inked(texts.before), inked(texts.after));
  const isRewrite = !kept || inked(kept.join('')) < LEAST_KEPT * shorter;
  const endingsDiffer = !ignoresWhitespace && endingOf(before) !== endingOf(after);

  function side(text: string, line: string, own: 'added' | 'removed'): Marked {
    const parts = [''];
    for (const word of words ?? []) {
      if (word[own === 'added' ? 'removed' : 'added']) continue;
      const isMarked = word[own] && !(ignoresWhitespace && word.value.trim() === '');
      if (isMarked === (parts.length % 2 === 1)) parts.push(word.value);
      else parts[parts.length - 1] += word.value;
    }
    const ending = endingsDiffer ? endingOf(line) : undefined;
    return { parts: isRewrite ? [text] : parts, ...(ending && { ending }) };
  }
  return {
    before: side(texts.before, before, 'removed'),
    after: side(texts.after, after, 'added'),
  };
}
