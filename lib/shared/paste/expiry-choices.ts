import { formatExpiry, parseExpiry } from '../units/duration';

const USUAL = ['10m', '1h', '1d', '1w', '1mo', '1y', 'never'];

const UNIT_NAMES: Record<string, string> = {
  s: 'second',
  m: 'minute',
  h: 'hour',
  d: 'day',
  w: 'week',
  mo: 'month',
  y: 'year',
};

export interface ExpiryChoice {
  /** Spelt as `formatExpiry` spells it. */
  value: string;
  label: string;
}

function lifeOf(expiry: string): number {
  const parsed = parseExpiry(expiry);
  return 'ms' in parsed ? parsed.ms : Infinity;
}

function labelOf(value: string): string {
  const [, amount, unit = ''] = /^([\d.]+)([a-z]+)$/.exec(value) ?? [];
  if (amount === undefined) return 'Never expires';
  return `Expires in ${amount} ${UNIT_NAMES[unit]}${amount === '1' ? '' : 's'}`;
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
