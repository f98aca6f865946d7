// The forms that settings take. Each refusal says what was expected, and never repeats the value.
import { z } from 'zod';
import { parseDuration } from '@/lib/shared/units/duration';
import { formatSize, parseSize } from '@/lib/shared/units/size';
import { StartupError } from '../startup-error';

/** A setting read by `parse`, which returns null for a value that is not of the expected form. */
export function setting<T>(expected: string, parse: (text: string) => T | null) {
  return z.string().transform((text, context) => {
    const value = parse(text);
    if (value !== null) return value;
    context.addIssue(`expected ${expected}.`);
    return z.NEVER;
  });
}

export const port = setting('a port from 1 to 65535', (text) =>
  /^\d{1,5}$/.test(text) && Number(text) >= 1 && Number(text) <= 65535 ? Number(text) : null,
);

export const origin = setting('a URL with no path, such as https://paste.example.com', (text) => {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url.origin : null;
});

export function size(min: number, max = Infinity) {
  const range = max === Infinity ? '' : `, from ${formatSize(min)} to ${formatSize(max)}`;
  return setting(`a number of bytes or a size such as 10MiB${range}`, (text) => {
    const bytes = parseSize(text);
    return bytes !== null && bytes >= min && bytes <= max ? bytes : null;
  });
}

export function duration(min: string, max: string) {
  const read = (text: string) => {
    const parsed = parseDuration(text === '0' ? '0s' : text);
    return 'ms' in parsed ? parsed.ms : NaN;
  };
  return setting(`a duration from ${min} to ${max}, in s, m, h, d, w, mo or y`, (text) =>
    read(text) >= read(min) && read(text) <= read(max) ? read(text) : null,
  );
}

export const secret = z.string().min(32, 'expected 32 characters or more.');

export function oneOf<const Word extends string>(...words: [Word, ...Word[]]) {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(words, `expected one of ${words.join(', ')}.`));
}

export const flag = oneOf('true', 'false').transform((word) => word === 'true');

export function address(protocols: RegExp, example: string) {
  return setting(`a URL such as ${example}`, (text) =>
    URL.canParse(text) && protocols.test(new URL(text).protocol) ? text : null,
  );
}

export function count(min: number, max: number) {
  return setting(`a whole number from ${min} to ${max}`, (text) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : null,
  );
}

export function listOf<T>(item: z.ZodType<T, string>) {
  return z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item).min(1, 'expected a comma-separated list.'));
}

/** Settings that work only together: all of them, or null when none is set. */
export function together<Name extends string>(
  settings: { [Key in NoInfer<Name>]?: string },
  ...names: Name[]
) {
  const missing = names.filter((name) => settings[name] === undefined);
  if (missing.length === names.length) return null;
  if (missing.length === 0) return settings as Record<Name, string>;
  throw new StartupError(`${names.join(', ')} are needed together. Set ${missing.join(' and ')}.`);
}

/** Stops the start when a setting that `needer` depends on is missing. */
export function needed<Settings, Name extends keyof Settings & string>(
  settings: Settings,
  name: Name,
  needer: string,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined || value === null) throw new StartupError(`${needer} needs ${name} too.`);
  return value;
}
