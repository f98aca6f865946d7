import { distance } from 'fastest-levenshtein';
import { settingsSchema } from './settings';

const SETTINGS = Object.keys(settingsSchema.shape);
/** Other programs' variables that are close to a setting. Kubernetes makes the last from a service's name. */
const FOREIGN = /^(?:API_URL$|GITLAB_|PASTEWELL_PORT$)/;

const wordsOf = (name: string) =>
  name
    .toUpperCase()
    .replace(/^PASTEWELL_/, '')
    .split(/[^A-Z0-9]+/);

const sorted = (letters: string) => [...letters].sort().join('');

/** As EXPIRATION is to EXPIRY, and ANON to ANONYMOUS. */
function sameStem(one: string, other = ''): boolean {
  const length = Math.max(3, Math.min(one.length, other.length, 5));
  return one.slice(0, length) === other.slice(0, length);
}

/** How far a name is from a setting, or Infinity if it is not a slip. A short name allows less. */
function slipBetween(words: string[], setting: string): number {
  const meant = wordsOf(setting);
  const [given, wanted] = [words.join(''), meant.join('')];
  const edits = distance(given, wanted);
  const isSlip =
    edits <= (wanted.length < 6 ? 0 : wanted.length < 12 ? 1 : 2) ||
    (given.length === wanted.length && sorted(given) === sorted(wanted)) ||
    (meant.length > 1 &&
      meant.length === words.length &&
      meant.every((word, at) => sameStem(word, words[at])));
  return isSlip ? edits : Infinity;
}

/** The variables that are not settings but look like one, each with the setting that it is nearest. */
export function nearMisses(names: string[]): { name: string; meant: string }[] {
  return names
    .filter((name) => !SETTINGS.includes(name) && !FOREIGN.test(name))
    .flatMap((name) => {
      const slips = SETTINGS.map((setting) => slipBetween(wordsOf(name), setting));
      const least = Math.min(...slips);
      const meant = SETTINGS[slips.indexOf(least)];
      return meant && least < Infinity ? { name, meant } : [];
    });
}
