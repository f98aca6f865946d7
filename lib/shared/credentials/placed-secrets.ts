// Secrets with neither a form nor a name, which only their place gives away.
import type { Secret } from './credentials';
import { COLOUR, WORD_START } from './credentials-formats';
import { isPlaceholder } from './credentials-placeholders';
import { looksGenerated } from './generated';
import { isLiteralSecret } from './secret-values';

/** Whether a pattern matches within `reach` of a place. Places must be asked about in order. */
function nearness(text: string, pattern: RegExp, reach: number): (at: number) => boolean {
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

const PASSWORD = String.raw`[!#-&(-[\]-_a-~]`;
/** The flag is found first and its command looked for behind it, since flags are far rarer than words. */
const flagOf = (command: string, flag: string) =>
  String.raw`${flag}(?=\\?["']?${PASSWORD}{8})(?<=\b(?:${command})\b(?:(?!${flag})[^\r\n|;]){0,200}${flag})`;

/** What comes just before a password. */
const LOGINS = [
  String.raw` -(?:[sSLkvif]{0,5}[uU] ?|-(?:proxy-)?user[ =])\\?["']?[\w.@+/-]{0,100}:`,
  flagOf(String.raw`mysql\w{0,5}|mariadb`, ' -p'),
  flagOf(String.raw`sshpass|login|mongo\w{0,7}`, ' -p '),
  flagOf('sqlcmd', ' -P '),
  flagOf('redis-cli', ' -a '),
];
const LOGIN = new RegExp(
  String.raw`(?:${LOGINS.join('|')})\\?["']?(${PASSWORD}{8,500})` +
    // A token in place of the user's name.
    String.raw`|(?:://| -u ["']?)([\w-]{20,200})(?=(?::|:x-oauth-basic)?@|:["'\s])`,
  'g',
);

export function* loginSecrets(text: string): Generator<Secret> {
  for (const { 0: whole, 1: password, 2: token = '', index } of text.matchAll(LOGIN)) {
    const [value, end] = [password ?? token, index + whole.length];
    const kind = password ? 'Password in a command' : 'Token in a login';
    if (isLiteralSecret(value)) yield { kind, likely: true, start: end - value.length, end };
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

const SECRET_KIND = /\bkind\\?"?: ?\\?["']?Secret\b/g;
const DATA = /\b(?:data|stringData)(?::[ \t]{0,8}(?=[\r\n])|\\?": ?\{)/g;
const YAML_ENTRY =
  /[\r\n]{1,8}([ \t]{1,40})(?:#[^\r\n]{0,500}|([\w.-]{1,253}):[ \t]{0,40}["']?([^\s"']*)[^\r\n]{0,500})/dy;
const JSON_ENTRY = /,?(\s{0,80})\\?"([\w.-]{1,253})\\?": ?\\?"([^\s"\\]*)\\?"/dy;

function isEncodedText(value: string): boolean {
  const isBase64 = value.length % 4 === 0 && /^[A-Za-z0-9+/]+={0,2}$/.test(value);
  return isBase64 && /^[ -~\t\r\n]+$/.test(atob(value.slice(0, 200)));
}

/** The entries of the map that starts at `from`. */
function* entriesAt(text: string, from: number) {
  const isJson = text[from - 1] === '{';
  const entry = new RegExp(isJson ? JSON_ENTRY : YAML_ENTRY);
  entry.lastIndex = from;
  let margin: string | undefined;
  for (let match = entry.exec(text); match; match = entry.exec(text)) {
    const [, indent, name = '', value = ''] = match;
    if (!isJson && indent !== (margin ??= indent)) return;
    const [start, end] = match.indices?.[3] ?? [entry.lastIndex, entry.lastIndex];
    yield { name, value, start, end, isJson };
  }
}

/** Every value of a Secret. kubectl prints `kind` after them, so base64 of text is enough in YAML. */
export function* kubernetesSecrets(text: string): Generator<Secret> {
  const isInSecret = nearness(text, SECRET_KIND, 2000);
  const maps = new RegExp(DATA);
  for (let map = maps.exec(text); map; map = maps.exec(text)) {
    for (const { name, value, start, end, isJson } of entriesAt(text, maps.lastIndex)) {
      maps.lastIndex = end;
      if (value.length < 4 || name.endsWith('.crt') || isPlaceholder(value)) continue;
      const isFound = isInSecret(start)
        ? isEncodedText(value) || looksGenerated(value)
        : !isJson && value.length >= 8 && isEncodedText(value);
      if (isFound) yield { kind: 'Kubernetes secret', likely: true, start, end };
    }
  }
}
