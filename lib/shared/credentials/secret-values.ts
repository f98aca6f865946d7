// Where the value after a name ends, and whether it is a secret or only code.
import { COLOUR } from './credentials-formats';
import { looksGenerated } from './generated';

const { raw } = String;

/** More than the base64 of a private key. */
const MAX_CHARS = 32 * 1024;
/** People type or copy a password, so one with symbols is never longer. */
const MAX_PASSWORD_CHARS = 128;

const runOf = (character: string) => new RegExp(`(?:${character}){1,${MAX_CHARS}}`, 'y');
/** Printable ASCII and Latin-1, less quotes, backslashes, an end tag and what parts two settings. */
const SYMBOL = raw`[!#-%(-+\--:=-[\]-_a-~\xa1-\xff]|<(?!/)|\\/`;
const IN_QUOTES = runOf(raw`${SYMBOL}|[,;]|&(?!quot;)`);
/** It ends where the next setting of a query or a connection string starts. */
const IN_PASSWORD = raw`${SYMBOL}|[,;&](?![A-Za-z][\w. -]{1,30}=|\s|$|quot;)`;
const BARE_PASSWORD = runOf(IN_PASSWORD);
/** No string is open on such a line, so a quote or a backslash amid the value is part of it. */
const REST_OF_LINE = runOf(
  raw`${IN_PASSWORD}|(?<![(,=:[{+])(?!\\[nrt]|${COLOUR})["'\x60\\](?=[^\s"',;)}\]])`,
);
const BARE_TOKEN = runOf(raw`[\w+/=~.:%-]|\|(?!\|)|\\/`);
/** A whole string, for a password with a space, a quote or a backslash in it. */
const STRING = /(["'])((?:(?!\1|\\)[ -~]|\\[^a-z\r\n]){8,128})\1(?![\w$])/y;
const STARTS_LINE = /(?<=(?:^|[\r\n])(?:[ \t-]{0,39}[ \t])?(?:export |ENV )?[\w.-]{1,80} ?[:=] ?)/y;

function matchAt(pattern: RegExp, text: string, at: number, group = 0): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[group] ?? '';
}

/** Eight characters with no space, or a whole string. Most text after a name has neither. */
const VALUE_START = new RegExp(raw`[^\s"']{8}|(?<=(["']))(?:(?!\1|\\).|\\.){8,128}\1`, 'y');

/** A quick look, which saves judging the name. */
export function maySecretStart(text: string, at: number): boolean {
  VALUE_START.lastIndex = at;
  return VALUE_START.test(text);
}

export function quotedValue(text: string, start: number, quote: string): string {
  const word = matchAt(IN_QUOTES, text, start);
  if (quote.length > 1) return word;
  const whole = matchAt(STRING, text, start - 1, 2);
  const rest = whole.slice(word.length);
  const isOneValue = rest !== '' && !/ [a-z]{2,}(?: |$)/.test(rest) && isLiteralSecret(whole);
  return isOneValue ? whole : word;
}

export function bareValue(text: string, start: number, isPassword: boolean): string {
  // A variable or a line of YAML may hold any symbol, as Django's secret key does.
  STARTS_LINE.lastIndex = start;
  if (STARTS_LINE.test(text)) return matchAt(REST_OF_LINE, text, start);
  return isPassword
    ? matchAt(BARE_PASSWORD, text, start).replace(/(?:\]\]>|[.)}\]]{1,4})$/, '')
    : matchAt(BARE_TOKEN, text, start).replace(/[.:]{1,3}$/, '');
}

const NOT_A_SECRET = new RegExp(
  [
    // A variable, a template, or a value that is already masked.
    raw`^(?:\$[{(]|\{\{|[#%]?\{\w+[.}]|%\()|\$\{[\w.:-]{3,}[}(]|\*{3}|\.{3}`,
    // A path or another name of something.
    raw`^(?:[.~]{0,2}/[a-z._-]{3,}(?:/|$)|arn:)|^[A-Z\d]{1,8}(?:[_-][A-Z]{1,8}\d{0,4}){2,}$`,
    // A hash, a sealed value, or a number.
    raw`^(?:\$(?:2[aby]|[156y]|argon2\w{1,2})\$|sha\d+[:-]|ENC[[(]|0x[\da-f]{1,16}$)`,
    // A regular expression.
    raw`\(\?:|\[\^?(?:a-z|A-Z|0-9)`,
    // A call, an index, a member, a pointer, or the tricks of minified code.
    raw`^[!(*&]*[a-zA-Z_$][\w$.?]*(?:\([\w$.,]*\)|\[[\w$.]*\])(?:[.,;)[]|$)`,
    raw`^[*&]?\w+(?:_|::)\w+\(|^\$[a-z_]+->`,
    raw`^[\w$]{1,3}(?:\.[a-z_$][\w$]{0,11})+(?:[,;)}|&]|$)|^![01][,;}]|^\w{1,2}(?:=>|,\w\.)|^\+[\w$]{1,2}[)+.]|[!=]==[\w$]|\(\)[,;.{=]`,
  ].join('|'),
);

export function isLiteralSecret(value: string): boolean {
  const sample = value.slice(0, MAX_PASSWORD_CHARS + 1);
  const hasSymbols = /[^\w+/=~.:%|\\!*$-]/.test(sample);
  if (hasSymbols && sample.length > MAX_PASSWORD_CHARS) return false;
  return !NOT_A_SECRET.test(sample) && looksGenerated(value);
}
