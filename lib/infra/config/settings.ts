// Every setting, with its default and the form it takes. docs/settings.md describes them.
import { z } from 'zod';
import { SECOND } from '@/lib/shared/units/duration';
import { expirySchema } from '@/lib/shared/paste/paste-options';
import { GIB, MIB } from '@/lib/shared/units/size';
import { abuseSettings } from './abuse-config';
import { footerLinks } from './footer-links';
import {
  address,
  count,
  duration,
  flag,
  oneOf,
  origin,
  port,
  secret,
  setting,
  size,
} from './parsers';
import { stackSettings } from './stack-config';

const MAX_NOTICE_CHARACTERS = 200;

/** A notice that was wrapped to fit a file is still one line. */
const notice = setting(
  `a line of plain text, of at most ${MAX_NOTICE_CHARACTERS} characters`,
  (text) => {
    const line = text.replace(/[ \t\r\n]+/g, ' ');
    return [...line].length <= MAX_NOTICE_CHARACTERS && !/\p{Cc}/u.test(line) ? line : null;
  },
);

export const settingsSchema = z.object({
  PORT: port.default(3000),
  HOST: z.string().default('127.0.0.1'),
  NETCAT_PORT: port.optional(),
  SITE_NAME: z.string().max(60, 'expected at most 60 characters.').default('Pastewell'),
  SITE_LOGO: z.string().optional(),
  SITE_NOTICE: notice.optional(),
  FOOTER_LINKS: footerLinks.default([]),
  APP_URL: origin.optional(),
  CONTENT_URL: origin.optional(),
  DATA_DIR: z.string().default('./data'),
  AUTH_SECRET: secret.optional(),
  ADMIN_TOKEN: secret.optional(),
  METRICS_TOKEN: secret.optional(),
  ALERT_WEBHOOK_URL: address(/^https?:$/, 'https://example.com/path').optional(),
  ALERT_WEBHOOK_SECRET: secret.optional(),
  BACKUP_MAX_AGE: z
    .union(
      [oneOf('never').transform(() => Infinity), duration('1h', '1y')],
      'expected never, or a duration from 1h to 1y.',
    )
    .optional(),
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
  DOWNLOAD_MEMORY: size(MIB, 64 * GIB).prefault('256MiB'),
  DOWNLOAD_TIMEOUT: duration('1s', '10m').prefault('1m'),
  OVERLOAD_LAG_MS: count(0, 60_000).default(400),
  LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
  MAX_FILE_BYTES: size(1, GIB).prefault('100MiB'),
  ACCOUNT_QUOTA: size(1).prefault('1GiB'),
  ANONYMOUS_PASTES: flag.default(true),
  ANONYMOUS_READS: flag.default(true),
  SEARCH: oneOf('on', 'off').default('on'),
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
  ...stackSettings.shape,
  ...abuseSettings.shape,
});

export type Settings = z.output<typeof settingsSchema>;
