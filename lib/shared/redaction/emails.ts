import { FILE_ENDING, type PersonalValue, SPACED_LETTER, textBefore } from './personal-value';

const MAX_NAME_CHARACTERS = 64;

const LABEL = `${SPACED_LETTER}(?:${SPACED_LETTER}|-){0,62}`;
const TOP_LEVEL = String.raw`(?:xn--[a-z\d]{2,20}|[A-Za-z]{2,24}|\p{sc=Cyrl}{2,8})`;
const AT_A_DOMAIN = new RegExp(
  String.raw`(@|%40)((?:${LABEL}\.){1,8}${TOP_LEVEL})(?![A-Za-z\d(])`,
  'gu',
);
/** Matched backwards from the end of a text, so it is tried only once. */
const NAME = new RegExp(
  String.raw`(?<=((?:%2[Bb]|${SPACED_LETTER}|[_.+-]|(?<=(?<![A-Za-z])[A-Za-z])'){1,${MAX_NAME_CHARACTERS}}))`,
  'uy',
);
/** What is left of `\n`, `\u003c` or `%3D` before a name, and the `+` of a diff. */
const NOT_OF_THE_NAME = /(?<=\\)(?:u00[\da-f]{2}|[nrt])[.+-]*|(?<=%)[\dA-Fa-f]{2}|[.+-]+/y;

/** The accounts of Git hosts, and Kotlin's `this@Outer.name`. */
const NOBODY = /^(?:git|hg|this|super)$/;
/** Versions as in `pkg@1.2.3-rc.beta`, and the names of SSH's algorithms. */
const NOT_FOR_MAIL = /^v?\d+\.\d+[.-]|^(?:openssh\.com|libssh\.org)$/;

/** In `https://name:word@host`, what comes before the host is a login. */
function isInUrl(text: string, start: number, end: number): boolean {
  const isWholeLogin = /^(?::[^\s/@]*)?@/.test(text.slice(end, end + 200));
  return !isWholeLogin && /:\/\/[^\s/?#"',;|]*$/.test(textBefore(text, start, 200));
}

function startOfName(text: string, at: number): number {
  NAME.lastIndex = at;
  const start = at - (NAME.exec(text)?.[1]?.length ?? 0);
  NOT_OF_THE_NAME.lastIndex = start;
  return start + (NOT_OF_THE_NAME.exec(text)?.[0].length ?? 0);
}

export function* emailsIn(text: string): Generator<PersonalValue> {
  for (const { 0: rest, 1: sign, 2: domain = '', index } of text.matchAll(AT_A_DOMAIN)) {
    const [start, end] = [startOfName(text, index), index + rest.length];
    const name = text.slice(start, index).toLowerCase().replaceAll('%2b', '+');
    if (name === '' || NOBODY.test(name)) continue;
    if (NOT_FOR_MAIL.test(domain) || FILE_ENDING.test(domain)) continue;
    if (sign === '@' && isInUrl(text, start, end)) continue;
    yield { category: 'email', identity: `${name}@${domain.toLowerCase()}`, start, end };
  }
}
