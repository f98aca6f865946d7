// Secrets that their own form gives away.
import { alphabetOf, nextRun } from '../character-runs';
import type { Secret } from './credentials';
import {
  LEAST_TOKEN_CHARS,
  TOKEN_CHARACTER,
  TOKEN_CLUE,
  TOKEN_START,
  TOKENS,
  WORD_START,
} from './credentials-formats';
import { isName, isPlaceholder, isRealPassword } from './credentials-placeholders';
import { looksGenerated, oddness } from './generated';

/** A PGP key with several subkeys is the longest. */
const MAX_KEY_CHARS = 32 * 1024;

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

/** A long name in code may start like a token. In a short token, chance may spell words. */
function isWords(value: string): boolean {
  return isName(value) || (value.length >= 32 && oddness(value) < 0.25 && !/\d{9}/.test(value));
}

const ALPHABET = alphabetOf(TOKEN_CHARACTER);
const anyToken = (open: string) =>
  `(?:${TOKENS.map(([, { source }]) => `${open}${source})`).join('|')})(?![A-Za-z0-9])`;
/** An empty match at the end of the word stops the search there. */
const TOKEN_IN_WORD = new RegExp(
  `${WORD_START}(?=${TOKEN_START})${anyToken('(?:')}|(?!${TOKEN_CHARACTER.source})`,
  'g',
);
/** With a group for each format, which would slow the search down. */
const WHICH_TOKEN = new RegExp(anyToken('('), 'y');

export function* providerTokens(text: string): Generator<Secret> {
  let from = 0;
  for (let word; (word = nextRun(ALPHABET, LEAST_TOKEN_CHARS, text, from));) {
    from = TOKEN_CLUE.test(text.slice(word.start, word.end)) ? word.start : word.end;
    while (from < word.end) {
      TOKEN_IN_WORD.lastIndex = from;
      const { 0: value, index: start } = TOKEN_IN_WORD.exec(text) ?? { 0: '', index: word.end };
      from = start + value.length;
      if (value === '') break;
      WHICH_TOKEN.lastIndex = start;
      const group = WHICH_TOKEN.exec(text)?.indexOf(value, 1) ?? 0;
      const [kind = '', , likely] = TOKENS[group - 1] ?? [];
      if (likely ? looksGenerated(value) : !isPlaceholder(value) && !isWords(value))
        yield { kind, start, end: from, ...(likely && { likely: true }) };
    }
  }
}

export function* privateKeys(text: string): Generator<Secret> {
  const headers = /-----BEGIN (?:[A-Z0-9]{2,12} ){0,2}PRIVATE KEY(?: BLOCK)?-----/g;
  for (let header = headers.exec(text); header; header = headers.exec(text)) {
    const end = endOfKey(text, headers.lastIndex);
    if (end === null) continue;
    headers.lastIndex = end;
    yield { kind: 'Private key', start: header.index, end };
  }
}

/** A name may be an email address, or the placeholder that masking left of one. */
const URL_NAME = String.raw`(?:<email(?:-\d{1,9})?>|[^\s:/@"'\x60<>]{0,100}(?:@[\w.-]{4,100})?)`;
/** Drivers take the last `@` for the start of the host, so people leave one in a password unescaped. */
const URL_PASSWORD = String.raw`[^\s/@"'\x60<>]{1,200}(?:@[^\s/@"'\x60<>,;:?\\|]{0,100}){0,3}`;
const URL_LOGIN = new RegExp(String.raw`://${URL_NAME}:(${URL_PASSWORD})(?=@[\w[<{$])`, 'g');

export function* urlPasswords(text: string): Generator<Secret> {
  for (const { 0: login, 1: password = '', index } of text.matchAll(URL_LOGIN)) {
    const end = index + login.length;
    if (password.length >= 6 && isRealPassword(password, text.slice(end, end + 100)))
      yield { kind: 'Password in a URL', start: end - password.length, end };
  }
}
