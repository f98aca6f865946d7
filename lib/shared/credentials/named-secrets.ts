// Generated-looking values under telling names, whatever syntax joins the two.
import type { Secret } from './credentials';
import { COLOUR } from './credentials-formats';
import { looksGenerated } from './generated';
import { kindOf, NAME_CLUE, type Telling, tellingOf } from './secret-names';
import { bareValue, isLiteralSecret, maySecretStart, quotedValue } from './secret-values';

const { raw } = String;

/** With the backslashes of JSON inside JSON. */
const QUOTE = raw`(?:\\{0,7}["'\x60]|&quot;)`;
/** Two of these side by side would try every way to share a run, so something always parts them. */
const GAP = raw`(?:[ \t]|${QUOTE}|${COLOUR}){0,80}`;
const NEW_LINE = raw`(?:\r\n?|\n|(?:\\r)?\\n)`;
const ASSIGN = raw`(?:[:?]?=>?|:|%3D)`;

/** What may stand between a name and its value. */
const JOINTS = [
  // `name: password`, then `value: …` on this line or the next. Also XML's attributes.
  raw`(?:[,{]${GAP})?(?:${NEW_LINE}{1,2}${GAP})?(?:\w{0,9}value|default)${GAP}${ASSIGN}`,
  // `<name>password</name><value>…`, as in Hadoop and property lists.
  raw`</\w{1,12}>\s{0,80}<(?:value|string)>`,
  // `password: |`, or a value alone on the next line.
  raw`${ASSIGN}(?: [|>][+-]?${NEW_LINE}|${NEW_LINE}(?=[ \t]{1,80}(?:["']|[\w+/=-]{8,200}(?:[\r\n]|$))))`,
  // `tokens = ["…", "…"]`, or a list in YAML.
  raw`(?<list>${ASSIGN}(?: ?\[\s{0,80}(?=${QUOTE})|${NEW_LINE}[ \t]{0,80}-(?= )))`,
  // `token: string = …`, and a prompt's `Key [None]: …`.
  raw`(?::? ?&?(?:string|str)|\[[\w*]{0,24}\]|\])${GAP}${ASSIGN}`,
  // A shell's default value, as in `${TOKEN:-…}`.
  raw`:-(?<=\{\w{1,80}:-)`,
  ASSIGN,
  // Terraform's `variable "token" {`, with its `default` some lines below.
  raw`(?<=" )\{[^{}]{0,400}?[\r\n][ \t]{0,8}default {1,20}=`,
  // An element of XML, or the next cell of a table.
  raw`(?:[\w:]{1,40}="[^"<>]{0,80}" ?){0,3}>(?:<!\[CDATA\[|${NEW_LINE})?|(?<= )\|(?= )`,
  // `define('PASSWORD', '…')` and `setPassword("…")`.
  raw`(?:(?<=["']),|\()(?= ?${QUOTE})`,
];
/** `--token …`, `ENV TOKEN …`, a table's row, "the password is …" or `IDENTIFIED BY …`. */
const SPACE = raw`(?:${COLOUR}){0,4}[ \t](?:is |by )?`;
const BLANK = raw`(?:[ \t]|${COLOUR}){0,80}`;
const OPENING = raw`(?:[bru]?(?<quote>"{3}|${QUOTE})(?:${COLOUR}){0,4})?`;
const SCHEME = raw`(?:(?:bearer|basic|token|bot|api-?key|splunk|ssws|oauth|key)(?: |%20)${BLANK})?`;

const CLUE = new RegExp(raw`(?:${NAME_CLUE})[\w.-]{0,60}`, 'gi');
const JOINT = new RegExp(
  raw`(?:${GAP}(?:${JOINTS.join('|')})|(?<onlySpace>${SPACE}))${BLANK}${OPENING}${SCHEME}` +
    raw`(?![a-z]{2,12}://|[\\\x60])(?=[!#-&(-~][ -~]{7})`,
  'iy',
);
const SETS = raw`(?:=| = |: )[\w+/]`;
/** A list of settings, such as a connection string, with a name of its own for the secret. */
const INNER_NAME = new RegExp(
  raw`(?=[\w.-]{1,40}${SETS})[\w.:;,=/&?-]{0,160}?(?:${NAME_CLUE})[a-z]{0,6}${SETS}`,
  'iy',
);
/** `"old" -> "new"`, as in Terraform's plan. */
const NEW_VALUE = new RegExp(raw`${QUOTE}${BLANK}->${BLANK}(?=${QUOTE})${OPENING}`, 'y');
const NEXT_ITEM = new RegExp(
  raw`${QUOTE}?(?:,\s{0,80}(?=${QUOTE})|${NEW_LINE}[ \t]{0,80}- )${OPENING}`,
  'y',
);
/** The end of a colour code or an escape is not part of the word after it. */
const NO_CODE = raw`(?<!${COLOUR}|\\[nrt]|%[\dA-F]{2})`;
/** Matched backwards, from the end of a name. */
const NAME = new RegExp(
  raw`(?<=((?:(?:\b|(?!${NO_CODE}))(?:[A-Za-z]${NO_CODE}){1,12} ){0,2})((?:[\w.-]${NO_CODE}){1,100}))`,
  'y',
);

const MAX_READINGS = 4;
const HASH_OR_ID = /[\da-f]{12}|^[\da-f-]+$/i;
const LEAST_CHARS: Record<Telling, number> = { password: 8, secret: 12, vague: 20 };

/** The name that ends at `end`, and up to two words before it, as in "Secret Access Key". */
function nameBefore(text: string, end: number): [name: string, before: string] {
  NAME.lastIndex = end;
  const { 1: before = '', 2: name = '' } = NAME.exec(text) ?? [];
  return [name, before];
}

function isSecret(name: string, value: string, telling: Telling): boolean {
  if (value.length < LEAST_CHARS[telling]) return false;
  if (telling === 'vague' && HASH_OR_ID.test(value)) return false;
  // A list of cookies, which are judged one by one.
  if (/cookies?$/i.test(name) && /=[^=]/.test(value)) return false;
  // A test runner's report.
  if (name === 'PASS' && /^(?:[Tt]est|Fuzz|Example)|\.[a-z]{1,4}$/.test(value)) return false;
  return isLiteralSecret(value);
}

/** Where the value after a name starts, and what leads up to it. */
function jointAt(pattern: RegExp, text: string, at: number) {
  pattern.lastIndex = at;
  const groups = pattern.exec(text)?.groups;
  return (
    groups && {
      start: pattern.lastIndex,
      quote: groups.quote,
      isList: !!groups.list,
      isOnlySpace: !!groups.onlySpace,
    }
  );
}

function tellingAt(text: string, nameEnd: number, isOnlySpace: boolean) {
  const [name, before] = nameBefore(text, nameEnd);
  const telling = tellingOf(name, before);
  if (telling !== 'vague') return telling && { name, before, telling };
  // In a query, `key` and `sig` are what lets the request in.
  if (/[?&]/.test(text.charAt(nameEnd - name.length - 1)))
    return { name, before, telling: 'secret' as const };
  return isOnlySpace && !name.startsWith('-') ? null : { name, before, telling };
}

export function* namedSecrets(text: string): Generator<Secret> {
  const clues = new RegExp(CLUE);
  let [readUpTo, readings] = [0, 0];
  while (clues.test(text)) {
    const nameEnd = clues.lastIndex;
    let joint = jointAt(JOINT, text, nameEnd);
    if (!joint || !maySecretStart(text, joint.start)) continue;
    INNER_NAME.lastIndex = joint.start;
    const named = !INNER_NAME.test(text) && tellingAt(text, nameEnd, joint.isOnlySpace);
    if (!named) continue;

    const { name, before, telling } = named;
    for (const { isList } = joint; joint;) {
      const { start, quote } = joint;
      const value = quote
        ? quotedValue(text, start, quote)
        : bareValue(text, start, telling === 'password');
      const end: number = start + value.length;
      const isCandidate = value.length >= LEAST_CHARS.password && looksGenerated(value);
      const kind = isCandidate && kindOf(before + name, value);
      const isFound = kind && (!kind.likely || isSecret(name, value, telling));
      [readUpTo, readings] = [end, start < readUpTo ? readings + 1 : 1];
      // A short value may hold the next name. Limits on reading it again keep this linear, and cheap.
      if (isFound || value.length > 64 || readings >= MAX_READINGS) clues.lastIndex = end;
      if (!isFound) break;
      yield { start, end, ...kind };
      joint = jointAt(isList ? NEXT_ITEM : NEW_VALUE, text, end);
    }
  }
}
