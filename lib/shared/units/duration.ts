export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 365 * DAY;

const UNITS = new Map([
  ['y', YEAR],
  ['mo', 30 * DAY],
  ['w', 7 * DAY],
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
  ['s', SECOND],
]);

/** Milliseconds, or a sentence on what is wrong. */
export type ParsedDuration = { ms: number } | { problem: string };

/** Reads `10m`, `1D` or `1.5h`. A month is 30 days and a year 365. */
export function parseDuration(text: string): ParsedDuration {
  const [, amount = '', unit = ''] =
    /^(\d{1,10}(?:\.\d{1,3})?) ?([a-z]+)$/i.exec(text.trim()) ?? [];
  if (unit === 'M') {
    return {
      problem: `${amount}M could be minutes or months. Write ${amount}m for minutes or ${amount}mo for months.`,
    };
  }
  const unitMs = UNITS.get(unit.toLowerCase());
  if (unitMs === undefined) {
    return { problem: 'expected a number and s, m, h, d, w, mo or y, such as 10m or 7d.' };
  }
  return { ms: Math.round(Number(amount) * unitMs) };
}

/** Reads how long a paste lives: a duration of up to a year, or `never`, which is Infinity. */
export function parseExpiry(text: string): ParsedDuration {
  if (text.trim().toLowerCase() === 'never') return { ms: Infinity };
  const parsed = parseDuration(text);
  if ('problem' in parsed) return { problem: `${parsed.problem} For no expiry, write never.` };
  if (parsed.ms < SECOND || parsed.ms > YEAR) return { problem: 'expected 1s to 1y, or never.' };
  return parsed;
}

/** The shortest spelling that `parseExpiry` reads back as the same time. */
export function formatExpiry(ms: number): string {
  if (ms === Infinity) return 'never';
  const [unit, unitMs] = [...UNITS].find(([, size]) => ms % size === 0) ?? ['s', SECOND];
  return `${ms / unitMs}${unit}`;
}
