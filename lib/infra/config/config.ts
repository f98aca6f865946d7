import path from 'node:path';
import { DAY } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';
import { StartupError } from '../startup-error';
import { abuseConfig } from './abuse-config';
import { readLogo } from './logo';
import { nearMisses } from './near-misses';
import { needed, together } from './parsers';
import { type Settings, settingsSchema } from './settings';
import { stackConfig } from './stack-config';

export type Environment = Record<string, string | undefined>;

export type Config = ReturnType<typeof parseConfig>;

function readSettings(environment: Environment): Settings {
  const given = Object.entries(environment)
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value);
  const result = settingsSchema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  // Values are left out, since some are secrets.
  const lines = result.error.issues.map((issue) => `  ${String(issue.path[0])}: ${issue.message}`);
  throw new StartupError(['These settings need correcting:', ...lines].join('\n'));
}

function signInServices(settings: Settings) {
  const mail = together(settings, 'SMTP_URL', 'MAIL_FROM');
  const github = together(settings, 'GITHUB_CLIENT_ID', 'GITHUB_CLIENT_SECRET');
  const oidc = together(settings, 'OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET');
  return {
    mail: mail && { url: mail.SMTP_URL, from: mail.MAIL_FROM },
    github: github && {
      clientId: github.GITHUB_CLIENT_ID,
      clientSecret: github.GITHUB_CLIENT_SECRET,
      url: settings.GITHUB_URL,
    },
    oidc: oidc && {
      issuer: oidc.OIDC_ISSUER,
      clientId: oidc.OIDC_CLIENT_ID,
      clientSecret: oidc.OIDC_CLIENT_SECRET,
      name: settings.OIDC_NAME,
      /** Whoever the provider vouches for gets an account, whatever SIGNUP says. */
      signup: settings.OIDC_SIGNUP,
    },
  };
}

function fileLimits(settings: Settings) {
  const { MAX_FILE_BYTES: maxFileBytes, CLOUDFLARE_MAX_UPLOAD, CDN } = settings;
  // An operator who has asked for larger files is taken to have a plan that allows them.
  const plan = CLOUDFLARE_MAX_UPLOAD ?? (maxFileBytes > 100 * MIB ? Infinity : 100_000_000);
  const goStraightToS3 = settings.S3_BUCKET !== undefined && settings.S3_DIRECT_UPLOADS;
  const cloudflareFileBytes = goStraightToS3 ? maxFileBytes : Math.min(maxFileBytes, plan);
  return {
    maxFileBytes,
    /** For any request that came through Cloudflare, whatever CDN says. */
    cloudflareFileBytes,
    /** The limit that users are told. */
    offeredFileBytes: CDN === 'cloudflare' ? cloudflareFileBytes : maxFileBytes,
  };
}

export function parseConfig(environment: Environment) {
  const settings = readSettings(environment);
  const loopback = (name: string) => new URL(`http://${name}:${settings.PORT}`).origin;
  const maxPasteBytes = Math.max(settings.MAX_PASTE_BYTES, settings.MAX_ANONYMOUS_BYTES);

  if (settings.DATABASE_URL) needed(settings, 'AUTH_SECRET', 'DATABASE_URL');

  return {
    ...stackConfig(settings),
    ...abuseConfig(settings),
    port: settings.PORT,
    host: settings.HOST,
    netcatPort: settings.NETCAT_PORT ?? null,
    development: environment.NODE_ENV === 'development',
    siteName: settings.SITE_NAME,
    logo: settings.SITE_LOGO ? readLogo(settings.SITE_LOGO) : null,
    notice: settings.SITE_NOTICE,
    footerLinks: settings.FOOTER_LINKS,
    /** Origins, with no trailing slash. They are equal when one host serves both. */
    siteUrl: settings.APP_URL ?? loopback('localhost'),
    contentUrl: settings.CONTENT_URL ?? settings.APP_URL ?? loopback('127.0.0.1'),
    /** Neither address was set, so both are on loopback. */
    local: !settings.APP_URL && !settings.CONTENT_URL,
    hasAppUrl: settings.APP_URL !== undefined,
    dataDir: path.resolve(settings.DATA_DIR),
    authSecret: settings.AUTH_SECRET ?? null,
    adminToken: settings.ADMIN_TOKEN ?? null,
    metricsToken: settings.METRICS_TOKEN ?? null,
    alertWebhook: settings.ALERT_WEBHOOK_URL
      ? { url: settings.ALERT_WEBHOOK_URL, secret: settings.ALERT_WEBHOOK_SECRET }
      : null,
    /** Infinity expects no backups. A Postgres server usually has its own, which cannot be seen from here. */
    backupMaxAgeMs: settings.BACKUP_MAX_AGE ?? (settings.DATABASE_URL ? Infinity : 2 * DAY),
    maxAnonymousBytes: settings.MAX_ANONYMOUS_BYTES,
    maxPasteBytes,
    ...fileLimits(settings),
    accountQuotaBytes: settings.ACCOUNT_QUOTA,
    anonymousPastes: settings.ANONYMOUS_PASTES,
    anonymousReads: settings.ANONYMOUS_READS,
    search: settings.SEARCH === 'on',
    signup: settings.SIGNUP,
    ...signInServices(settings),
    minFreeDiskBytes: settings.MIN_FREE_DISK,
    /** Infinity stands for never. */
    defaultExpiryMs: Math.min(settings.DEFAULT_EXPIRY, settings.MAX_EXPIRY),
    maxExpiryMs: settings.MAX_EXPIRY,
    eraseGraceMs: settings.ERASE_GRACE,
    sweepIntervalMs: settings.SWEEP_INTERVAL,
    uploadTimeoutMs: settings.UPLOAD_TIMEOUT,
    downloadTimeoutMs: settings.DOWNLOAD_TIMEOUT,
    cacheMemoryBytes: settings.CACHE_MEMORY,
    // A paste that is within its limit must always fit.
    uploadMemoryBytes: Math.max(settings.UPLOAD_MEMORY, 2 * maxPasteBytes),
    downloadMemoryBytes: Math.max(settings.DOWNLOAD_MEMORY, 2 * maxPasteBytes, 2 * MIB),
    /** Zero sheds nothing. */
    overloadLagMs: settings.OVERLOAD_LAG_MS,
    logLevel: settings.LOG_LEVEL,
    nearMisses: nearMisses(Object.keys(environment).filter((name) => environment[name])),
  };
}
