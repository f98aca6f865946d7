// Secrets with neither a form nor a name, which only their place gives away.
import type { Secret } from './credentials';
import { COLOUR, WORD_START } from './credentials-formats';
import { looksGenerated } from './generated';
import { isLiteralSecret } from './secret-values';

/** Whether a pattern matches within `reach` of a place. Places must be asked about in order. */
export function nearness(text: string, pattern: RegExp, reach: number): (at: number) => boolean {
  const matches = text.matchAll(pattern);
  let next = -Infinity;
  return (at) => {
    while (next < at - reach) next = matches.next().value?.index ?? Infinity;
    return next <= at + reach;
  };
}

const AWS_ID = /A[KS]IA[A-Z0-9]{16}/g;
const AWS_SECRET = new RegExp(
  String.raw`${WORD_START}(?<![+/\\])[A-Za-z0-9+/]{40}(?![\w+/=-])`,
  'g',
);

/** Whatever it is called, and with no name at all in the console's CSV or a constructor's arguments. */
export function* awsSecrets(text: string): Generator<Secret> {
  if (text.search(AWS_ID) < 0) return;
  const isNearId = nearness(text, AWS_ID, 500);
  for (const { 0: value, index: start } of text.matchAll(AWS_SECRET)) {
    // A commit's hash is as long, but has one case.
    if (isNearId(start) && /[a-z]/.test(value) && /[A-Z]/.test(value) && looksGenerated(value))
      yield { kind: 'AWS secret key', start, end: start + value.length };
  }
}

const COLOURS = `(?:${COLOUR}){0,4}`;
const COOKIES = new RegExp(
  String.raw`(?:cookies?${COLOURS}\\?["']?:${COLOURS} ?\[?| -b | --cookie[ =])${COLOURS}\\?["']?` +
    String.raw`((?:[\w.-]{1,100}=[^\s;"'\\\x1b]*;? ?){1,200})`,
  'gi',
);
const COOKIE = /([\w.-]+)=([^\s;]*)/g;
/** Analytics, and the attributes of `Set-Cookie`. */
const HARMLESS_COOKIE = /^(?:_(?:g[aci]|fb|hj|pk|_utm|uet|cl)|ajs_|amp_|mp_|(?:path|domain)$)/i;

/** Sites name their session cookies as they please. */
export function* cookieSecrets(text: string): Generator<Secret> {
  for (const { 0: whole, 1: list = '', index } of text.matchAll(COOKIES)) {
    for (const { 0: cookie, 1: name = '', 2: value = '', index: at } of list.matchAll(COOKIE)) {
      const end = index + whole.length - list.length + at + cookie.length;
      if (value.length >= 16 && !HARMLESS_COOKIE.test(name) && isLiteralSecret(value))
        yield { kind: 'Session cookie', likely: true, start: end - value.length, end };
    }
  }
}
