// Whether a text was written for a terminal.

/** A downloaded log has a timestamp before it, and `gh run view --log` a job and a step too. */
export const GITHUB_MARKER =
  /^(?:(?:(?:(?!\t).){1,200}\t{1,8}){0,2}\ufeff?\d{4}-[\d-]{5}T[\d:.]{8,20}Z )?(##\[(?:end)?group\]|::(?:end)?group::)/m;
export const GITLAB_MARKER = /section_(start|end):\d{1,20}:([\w.-]{1,200})(\[[^\]\r\n]{0,200}\])?/;

/**
 * `sure` outranks any guess at a language. `maybe` could be source code: its escapes are all in
 * strings or in the lines of a patch, or it has only a stray carriage return.
 */
export type TerminalCodes = 'none' | 'maybe' | 'sure';

const ESCAPES_TRIED = 100;
const LOOK_BEHIND = 200;

const hasOdd = (text: string, mark: string) => text.split(mark).length % 2 === 0;

function escapesIn(text: string): TerminalCodes {
  let tried = 0;
  for (const { index } of text.matchAll(/\x1b[[\]_P78Mc]/g)) {
    const before = text.slice(Math.max(0, index - LOOK_BEHIND), index);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    if (!/^[+-]/.test(line) && ![...'"\'`'].some((quote) => hasOdd(line, quote))) return 'sure';
    if (++tried === ESCAPES_TRIED) break;
  }
  return tried > 0 ? 'maybe' : 'none';
}

export function terminalCodesIn(text: string): TerminalCodes {
  const escapes = escapesIn(text);
  if (escapes === 'sure') return escapes;
  // A line that redraws itself, in a text whose lines end with LF.
  const redraws = text.includes('\n') && /\r[^\r\n]/.test(text);
  if (redraws && /\r[^\r\n]{0,200}\d%/.test(text)) return 'sure';
  if (text.includes('section_') && new RegExp(`${GITLAB_MARKER.source}\r`).test(text))
    return 'sure';
  // A document may show GitHub's markers in a block of code.
  if (/group(?:\]|::)/.test(text) && GITHUB_MARKER.test(text)) {
    return /^```/m.test(text) ? 'maybe' : 'sure';
  }
  return redraws ? 'maybe' : escapes;
}
