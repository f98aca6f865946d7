import { countOf } from '../units/count';
import { DAY, formatExpiry, HOUR, MINUTE, parseExpiry, SECOND, YEAR } from '../units/duration';

const USUAL = ['10m', '1h', '1d', '1w', '1mo', '1y', 'never'];

/** Largest first. Weeks and months are said in days, as everywhere else on the site. */
const UNITS = Object.entries({ year: YEAR, day: DAY, hour: HOUR, minute: MINUTE, second: SECOND });

export interface ExpiryChoice {
  /** Spelt as `formatExpiry` spells it. */
  value: string;
  label: string;
}

function lifeOf(expiry: string): number {
  const parsed = parseExpiry(expiry);
  return 'ms' in parsed ? parsed.ms : Infinity;
}

/** "30 days", for an expiry other than `never`. */
export function describeExpiry(expiry: string): string {
  const life = lifeOf(expiry);
  const [unit, size] = UNITS.find(([, ms]) => life % ms === 0) ?? ['second', SECOND];
  return countOf(life / size, unit);
}

function labelOf(value: string): string {
  return value === 'never' ? 'Never expires' : `Expires in ${describeExpiry(value)}`;
}

/** The expiry that a paste was given, rounded down to one that reads well. */
export function expiryLike(paste: { createdAt: string; expiresAt: string | null }): string {
  if (paste.expiresAt === null) return 'never';
  const life = Math.min(Date.parse(paste.expiresAt) - Date.parse(paste.createdAt), YEAR);
  const [, size] = UNITS.find(([, ms]) => life >= 2 * ms) ?? ['second', SECOND];
  return formatExpiry(Math.max(life - (life % size), SECOND));
}

/** The one spelling that the choices use, so that `30d` and `1mo` are the same choice. */
export function normalExpiry(expiry: string): string {
  return formatExpiry(lifeOf(expiry));
}

export function shorterExpiry(one: string, other: string): string {
  return formatExpiry(Math.min(lifeOf(one), lifeOf(other)));
}

/** Shortest first. The site's default and its maximum are always there, however odd. */
export function expiryChoices(site: { defaultExpiry: string; maxExpiry: string }): ExpiryChoice[] {
  const lives = new Set([...USUAL, site.defaultExpiry, site.maxExpiry].map(lifeOf));
  return [...lives]
    .filter((life) => life <= lifeOf(site.maxExpiry))
    .sort((a, b) => a - b)
    .map(formatExpiry)
    .map((value) => ({ value, label: labelOf(value) }));
}
