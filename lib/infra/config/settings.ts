// Every setting, with its default and the form it takes. docs/settings.md describes them.
import { z } from 'zod';
import { parseDuration, SECOND } from '@/lib/shared/duration';
import { expirySchema } from '@/lib/shared/paste-options';
import { formatSize, GIB, MIB, parseSize } from '@/lib/shared/size';

/** A setting read by `parse`, which returns null for a value that is not of the expected form. */
function setting<T>(expected: string, parse: (text: string) => T | null) {
  return z.string().transform((text, context) => {
    const value = parse(text);
    if (value !== null) return value;
    context.addIssue(`expected ${expected}.`);
    return z.NEVER;
  });
}

const port = setting('a port from 1 to 65535', (text) =>
  /^\d{1,5}$/.test(text) && Number(text) >= 1 && Number(text) <= 65535 ? Number(text) : null,
);

const origin = setting('an address with no path, such as https://paste.example.com', (text) => {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url.origin : null;
});

function size(min: number, max = Infinity) {
  const range = max === Infinity ? '' : `, from ${formatSize(min)} to ${formatSize(max)}`;
  return setting(`a number of bytes or a size such as 10MiB${range}`, (text) => {
    const bytes = parseSize(text);
    return bytes !== null && bytes >= min && bytes <= max ? bytes : null;
  });
}

function duration(min: string, max: string) {
  const read = (text: string) => {
    const parsed = parseDuration(text === '0' ? '0s' : text);
    return 'ms' in parsed ? parsed.ms : NaN;
  };
  return setting(`a number and s, m, h, d, w, mo or y, from ${min} to ${max}`, (text) =>
    read(text) >= read(min) && read(text) <= read(max) ? read(text) : null,
  );
}

const secret = z.string().min(32, 'expected 32 characters or more.');

function oneOf<const Word extends string>(...words: [Word, ...Word[]]) {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(words, `expected one of ${words.join(', ')}.`));
}

const flag = oneOf('true', 'false').transform((word) => word === 'true');

function address(protocols: RegExp, example: string) {
  return setting(`an address such as ${example}`, (text) =>
    URL.canParse(text) && protocols.test(new URL(text).protocol) ? text : null,
  );
}

export const settingsSchema = z.object({
  PORT: port.default(3000),
  HOST: z.string().default('127.0.0.1'),
  NETCAT_PORT: port.optional(),
  SITE_NAME: z.string().max(60, 'expected at most 60 characters.').default('Pastewell'),
  APP_URL: origin.optional(),
  CONTENT_URL: origin.optional(),
  DATA_DIR: z.string().default('./data'),
  AUTH_SECRET: secret.optional(),
  ADMIN_TOKEN: secret.optional(),
  MAX_ANONYMOUS_BYTES: size(1, 100 * MIB).prefault('512KiB'),
  MAX_PASTE_BYTES: size(1, 100 * MIB).prefault('10MiB'),
  MIN_FREE_DISK: size(0).prefault('256MiB'),
  DEFAULT_EXPIRY: expirySchema.prefault('30d'),
  MAX_EXPIRY: expirySchema.prefault('never'),
  ERASE_GRACE: duration('0s', '1y').prefault('7d'),
  SWEEP_INTERVAL: duration('1s', '1d').prefault('5m'),
  UPLOAD_TIMEOUT: duration('1s', '10m').default(30 * SECOND),
  UPLOAD_MEMORY: size(MIB, 64 * GIB).prefault('128MiB'),
  CACHE_MEMORY: size(MIB, 64 * GIB).prefault('64MiB'),
  LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
  MAX_FILE_BYTES: size(1, GIB).prefault('100MiB'),
  ACCOUNT_QUOTA: size(1).prefault('1GiB'),
  ANONYMOUS_PASTES: flag.default(true),
  SIGNUP: oneOf('open', 'invite', 'closed').default('open'),
  SMTP_URL: address(/^smtps?:$/, 'smtps://user:password@mail.example.com').optional(),
  MAIL_FROM: z.string().includes('@', { error: 'expected an email address.' }).optional(),
  GITHUB_CLIENT_ID: z.string().optional(),
  GITHUB_CLIENT_SECRET: z.string().optional(),
  GITHUB_URL: origin.optional(),
  OIDC_ISSUER: address(/^https?:$/, 'https://id.example.com').optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().max(60, 'expected at most 60 characters.').default('single sign-on'),
  OIDC_SIGNUP: flag.default(false),
});

export type Settings = z.output<typeof settingsSchema>;
