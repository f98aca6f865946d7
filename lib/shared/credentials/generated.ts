// Tells what a random generator made from what a person wrote.
import { isPlaceholder } from './credentials-placeholders';

/** Each letter, then those that often follow it in English and in code: 38% of all pairs. */
const FOLLOWERS =
  `abcdfgiklmnprstuvy baeijlorsuy cacehiklortu dadeilorsu eacdefgilmnpqrstvwxy faefilortu
  gaehilnrsu haeiort iabcdefglmnoprstvxz je keis ladeilostuy mabeimopsu nacdefgiklnostuvy
  oabcdfgiklmnoprstuvw paeiloprstuy qu racdefgiklmnorstuy sacehilopstuy tacehiloprstuwy
  uabcdefgilmnprst vaeio waehinors xceipt yopst ze`.split(/\s+/);

/** Enough to judge by, however long a value is. */
const SAMPLE_CHARS = 128;
/** Its few letters make common pairs, and its digits tell nothing. */
const HEX = /^(?=[\da-f]{12,}$)(?=.*\d[a-f]).*[a-f]\d/i;

function classOf(character: string) {
  if (character >= 'a' && character <= 'z') return 'lower';
  if (character >= 'A' && character <= 'Z') return 'upper';
  if (character >= '0' && character <= '9') return 'digit';
  return '_-./: '.includes(character) ? 'separator' : 'symbol';
}

/** Some pairs tell nothing, such as two digits. */
const [UNTOLD, COMMON, ODD] = [1, 2, 3];

function judge(first: string, second: string): number {
  const [from, to] = [classOf(first), classOf(second)];
  if (from === 'separator' || to === 'separator') return UNTOLD;
  if (from === 'digit' || from === 'symbol') return from === to ? UNTOLD : ODD;
  if (from !== to && !(from === 'upper' && to === 'lower')) return ODD;
  const followers = FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97];
  return followers?.includes(second.toLowerCase(), 1) ? COMMON : ODD;
}

/** Each pair is judged once. All that is beyond ASCII counts as the last symbol. */
const verdicts = new Uint8Array(128 * 128);

function verdictOn(value: string, at: number): number {
  const pair = Math.min(value.charCodeAt(at - 1), 127) * 128 + Math.min(value.charCodeAt(at), 127);
  return (verdicts[pair] ||= judge(value.charAt(at - 1), value.charAt(at)));
}

/** The share of neighbouring characters that words seldom have: about 0.2 in names, and 0.75 in keys. */
export function oddness(value: string): number {
  let [odd, judged] = [0, 0];
  for (let at = 1; at < Math.min(value.length, SAMPLE_CHARS); at++) {
    const verdict = verdictOn(value, at);
    if (verdict !== UNTOLD) judged++;
    if (verdict === ODD) odd++;
  }
  // A number or a date with a letter or two in it has too few pairs to go by.
  return odd / Math.max(judged, 7);
}

function hasSixCharacters(value: string): boolean {
  let seen = '';
  for (let at = 0; at < value.length && seen.length < 6; at++)
    if (!seen.includes(value.charAt(at))) seen += value.charAt(at);
  return seen.length === 6;
}

export function looksGenerated(value: string): boolean {
  const sample = value.slice(0, SAMPLE_CHARS);
  // A short name can be odd by chance, and a long one hardly can.
  const least = sample.length < 16 ? 0.5 : 0.42;
  const isOdd = oddness(sample) >= least || HEX.test(sample);
  return isOdd && hasSixCharacters(sample) && !isPlaceholder(value);
}
