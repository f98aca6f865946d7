// How much of a text that is still growing can be let out, because nothing later changes its masking.
import { KIB } from '../units/size';
import { UNFINISHED_HOME } from './home-folders';
import type { Finding } from './masker';
import { textBefore } from './personal-value';

export interface Growing {
  text: string;
  /** What lies before this was let out already. */
  heldFrom: number;
}

/** How far from a secret the detector looks for what gives it away. */
const REACH = 2 * KIB;
/** A header with no key so soon after it is only a mention. */
const KEY_STARTS_WITHIN = 512;
const MAX_KEY_CHARACTERS = 33 * KIB;

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY[A-Z ]{0,8}-----/g;
const KEY_FOOTER = /-----.{0,70}?(?:-----|[\r\n])|-----.{70}/;
const UNFINISHED_HEADER = /-----BEGIN[A-Z0-9 ]*$/;

/** What only a later line may show to be a secret: a Secret's values, and an AWS secret before its id. */
const MAY_BE_NAMED_LATER = [
  /(?<=^|[\r\n])([ \t]{0,40})(?:- )?"?(?:data|stringData)"?:[ \t{]{0,8}[\r\n]+(?:\1[ \t].*[\r\n]*)*/g,
  /(?<=^|[^A-Za-z\d+/]|\\[nrt]|%[\dA-F]{2}|[\d[]m)(?=[a-z\d+/]{0,39}[A-Z])[A-Za-z\d+/]{40}(?![\w+/=])/g,
];

function beforeUnfinishedKey({ text, heldFrom }: Growing, cut: number, found: Finding[]): number {
  const held = text.slice(heldFrom, cut);
  const header = [...held.matchAll(KEY_HEADER)].at(-1);
  if (!header) return cut;
  const [start, body] = [heldFrom + header.index, held.slice(header.index + header[0].length)];
  const isKey = body.length < KEY_STARTS_WITHIN || found.some((one) => one.start === start);
  return isKey && body.length < MAX_KEY_CHARACTERS && !KEY_FOOTER.test(body) ? start : cut;
}

const afterLast = (text: string, characters: string) =>
  Math.max(...Array.from(characters, (character) => text.lastIndexOf(character))) + 1;

/** While more is coming: whole lines. */
export function afterWholeLines(growing: Growing, found: Finding[]): number {
  const { text, heldFrom } = growing;
  let cut = afterLast(text, '\r\n');
  const held = text.slice(heldFrom, cut);
  for (const pattern of MAY_BE_NAMED_LATER) {
    for (const { 0: stretch, index } of held.matchAll(pattern))
      if (index + stretch.length + REACH > held.length) cut = Math.min(cut, heldFrom + index);
  }
  return beforeUnfinishedKey(growing, cut, found);
}

/** In a pause: whole words, unless they may be the first of several in one value. */
export function afterWholeWords(growing: Growing, found: Finding[]): number {
  const { text } = growing;
  const before = (pattern: RegExp, end: number) =>
    end - (pattern.exec(textBefore(text, end, 512))?.[0].length ?? 0);
  const cut = Math.min(afterLast(text, ' \t\r\n'), before(UNFINISHED_HOME, text.length));
  return beforeUnfinishedKey(growing, before(UNFINISHED_HEADER, cut), found);
}
