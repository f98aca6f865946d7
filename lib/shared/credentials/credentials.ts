import { anyClue, anyCredential, KINDS, PRIVATE_KEY, URL_PASSWORD } from './credentials-formats';
import { isName, isPlaceholder, isRealPassword } from './credentials-placeholders';
import { MAX_CREDENTIALS } from '../limits';
import { lineBreakOf } from '../charsets/line-break';

export { MAX_CREDENTIALS };

/** A PGP key with several subkeys is the longest. */
const MAX_KEY_CHARS = 32 * 1024;

export interface Credential {
  /** A readable name, such as "AWS access key". */
  kind: string;
  /** It has no provider's form, and only looks like a secret. That warns, and never refuses. */
  likely?: true;
  /** From 1. */
  line: number;
  /** The secret is `text.slice(start, end)`. */
  start: number;
  end: number;
}

/** Where the key under a header ends, or null if there is only the header, as in a parser. */
function endOfKey(text: string, from: number): number | null {
  const dashes = text.indexOf('-----', from);
  const body = text.slice(from, Math.min(dashes < 0 ? Infinity : dashes, from + MAX_KEY_CHARS));
  const firstLine = /[A-Za-z0-9+/]{40,80}/.exec(body.slice(0, 400));
  if (!firstLine || isPlaceholder(firstLine[0])) return null;

  const end = from + body.length;
  const footer = /^-----END [A-Z0-9 ]{11,50}-----/.exec(text.slice(end, end + 70));
  if (footer) return end + footer[0].length;
  const lines = /^[\w+/=]+(?:(?:\s|\\[rn]){1,40}[\w+/=]{16,})*/.exec(body.slice(firstLine.index));
  return from + firstLine.index + (lines?.[0].length ?? 0);
}

/** The `n` of an escaped line break, or the `D` of `%3D`, is not part of a word. */
function startsWord(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 8), at);
  return /(?:^|[^A-Za-z0-9]|\\[nrt]|%[\dA-F]{2}|\[[\d;]*m)$/.test(before);
}

/** Every secret in a text, in order, and none overlapping another. */
export function* secretsIn(text: string): Generator<Omit<Credential, 'line'>> {
  if (!anyClue.test(text)) return;
  const search = new RegExp(anyCredential);
  for (let match = search.exec(text); match; match = search.exec(text)) {
    const group = match.findIndex((value, index) => index > 0 && value !== undefined);
    const [kind = '', value = ''] = [KINDS[group - 1], match[group]];
    const end = search.lastIndex;
    const start = end - value.length;

    if (kind === PRIVATE_KEY) {
      const keyEnd = endOfKey(text, end);
      if (keyEnd === null) continue;
      search.lastIndex = keyEnd;
      yield { kind, start, end: keyEnd };
    } else if (kind === URL_PASSWORD) {
      if (isRealPassword(value, text.slice(end, end + 100))) yield { kind, start, end };
      // The user's name may itself be a token.
      else search.lastIndex = match.index + 1;
    } else if (start > match.index || startsWord(text, start)) {
      if (!isPlaceholder(value) && !isName(value)) yield { kind, start, end };
    }
  }
}

/** The first `MAX_CREDENTIALS` things in a text that look like live credentials, in order. */
export function findCredentials(text: string): Credential[] {
  const found: Credential[] = [];
  const lineBreak = lineBreakOf(text);
  let line = 1;
  let nextBreak = text.indexOf(lineBreak);
  for (const { kind, start, end } of secretsIn(text)) {
    for (; nextBreak >= 0 && nextBreak < start; line++) {
      nextBreak = text.indexOf(lineBreak, nextBreak + 1);
    }
    if (found.push({ kind, line, start, end }) === MAX_CREDENTIALS) break;
  }
  return found;
}
