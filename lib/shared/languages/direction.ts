// Which lines are read from right to left, and which of their direction marks belong there.
import { PLAIN_TEXT } from './languages';

/** Each line of prose takes its own direction. Code and logs are always left to right. */
export const isProse = (language: string) => language === PLAIN_TEXT || language === 'markdown';

/** Unicode's blocks for Hebrew, Arabic and their neighbours, less the Arabic letter mark. */
export const hasRightToLeft = (text: string) =>
  /[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text);

/**
 * Word processors and phones put marks, embeddings and isolates in such a line. Code that was taken
 * for prose gets no such trust from a Hebrew word in a string: the line must start with a
 * right-to-left letter, or with a mark. An override is never ordinary.
 */
export const hasOrdinaryMarks = (line: string) =>
  hasRightToLeft(/^\p{Bidi_Control}.*|\p{L}/u.exec(line)?.[0] ?? '') &&
  !/[\u202d\u202e]/.test(line);

/** Tildes that name no language are more often a divider in prose. */
const FENCED =
  /^[ \t>]*(?:[-*] |\d+\. )?(`{3,}(?=[^`\n]*$)|~{3,}(?= ?\w))[^]*?(?:^[ \t>]*\1|(?![^]))/gm;

/** Where each fenced block starts and ends, in turn. Its lines are code, though prose is around it. */
export const fenceEdges = (text: string) =>
  Uint32Array.from(
    [...text.matchAll(FENCED)].flatMap(({ 0: block, index }) => [index, index + block.length]),
  );
