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
const HEX = /^(?=.*\d[a-f])(?=.*[a-f]\d)[\da-f]{12,}$/i;

function classOf(character: string) {
  if (character >= 'a' && character <= 'z') return 'lower';
  if (character >= 'A' && character <= 'Z') return 'upper';
  if (character >= '0' && character <= '9') return 'digit';
  return '_-./: '.includes(character) ? 'separator' : 'symbol';
}

/** Null for a pair that tells nothing, such as two digits. */
function isOddPair(first: string, second: string): boolean | null {
  const [from, to] = [classOf(first), classOf(second)];
  if (from === 'separator' || to === 'separator') return null;
  if (from === 'digit' || from === 'symbol') return from === to ? null : true;
  if (from !== to && !(from === 'upper' && to === 'lower')) return true;
  const followers = FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97];
  return !followers?.includes(second.toLowerCase(), 1);
}

/** The share of neighbouring characters that words seldom have: about 0.2 in names, and 0.75 in keys. */
export function oddness(value: string): number {
  let [odd, judged] = [0, 0];
  for (let at = 1; at < Math.min(value.length, SAMPLE_CHARS); at++) {
    const isOdd = isOddPair(value.charAt(at - 1), value.charAt(at));
    if (isOdd !== null) judged++;
    if (isOdd) odd++;
  }
  // A number or a date with a letter or two in it has too few pairs to go by.
  return odd / Math.max(judged, 7);
}

export function looksGenerated(value: string): boolean {
  const sample = value.slice(0, SAMPLE_CHARS);
  // A short name can be odd by chance, and a long one hardly can.
  const least = sample.length < 16 ? 0.5 : 0.42;
  const isOdd = HEX.test(sample) || oddness(sample) >= least;
  return isOdd && new Set(sample).size >= 6 && !isPlaceholder(value);
}
