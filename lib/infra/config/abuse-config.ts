// The settings for limits, scanning and moderation.
import net from 'node:net';
import proxyAddr from 'proxy-addr';
import { z } from 'zod';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { parseSize } from '@/lib/shared/units/size';
import { StartupError } from '../startup-error';
import { address, count, duration, flag, listOf, oneOf, secret, setting } from './parsers';

const web = address(/^https?:$/, 'https://example.com/path');
const WINDOWS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY };

export interface Rate {
  limit: number;
  windowMs: number;
}

function rate(
  example: string,
  readAmount = (text: string): number | null => (/^\d+$/.test(text) ? Number(text) : null),
) {
  const form = setting<Rate | 'off'>(
    `a rate per minute (/m), hour (/h) or day (/d), such as ${example}, or off`,
    (text) => {
      if (text.toLowerCase() === 'off') return 'off';
      const [, amount = '', unit = ''] = /^(.+?) *\/ *([mhd])$/.exec(text) ?? [];
      const [limit, windowMs] = [readAmount(amount), WINDOWS[unit]];
      return limit && windowMs ? { limit, windowMs } : null;
    },
  );
  return form.prefault(example);
}

const proxyRange = setting('IP addresses or CIDR ranges, such as 10.0.0.0/8', (text) => {
  try {
    return proxyAddr.compile(text) && text;
  } catch {
    return null;
  }
});

const clamdAddress = setting('host:port, or the path of a socket', (text) => {
  if (text.startsWith('/')) return { path: text };
  const [, host, port] = /^\[?([^[\]/]+?)\]?:(\d{1,5})$/.exec(text) ?? [];
  return host && (net.isIPv6(host) || !host.includes(':')) ? { host, port: Number(port) } : null;
});

const never = z.literal('never').transform(() => Infinity);

export const abuseSettings = z.object({
  TRUSTED_PROXIES: listOf(proxyRange).default([]),
  RATE_LIMITS: oneOf('on', 'off').default('on'),
  RATE_LIMIT_READS: rate('300/m'),
  RATE_LIMIT_CREATES: rate('30/m'),
  RATE_LIMIT_ACCOUNT_CREATES: rate('5000/d'),
  RATE_LIMIT_APPENDS: rate('1200/m'),
  RATE_LIMIT_GUESSES: rate('10/h'),
  RATE_LIMIT_ALL_GUESSES: rate('200/h'),
  RATE_LIMIT_SIGN_INS: rate('60/h'),
  RATE_LIMIT_SIGN_UPS: rate('10/h'),
  RATE_LIMIT_REPORTS: rate('20/h'),
  RATE_LIMIT_TRAFFIC: rate('10GB/d', parseSize),
  ENCRYPTED_PASTES: flag.default(true),
  ABUSE_CONTACT: z
    .union(
      [z.email(), web],
      'expected an email address, or a URL such as https://example.com/abuse.',
    )
    .optional(),
  TERMS_URL: web.optional(),
  MODERATION_WEBHOOK_URL: web.optional(),
  MODERATION_WEBHOOK_SECRET: secret.optional(),
  AUDIT_RETENTION: z
    .union([never, duration('1d', '10y')], 'expected never, or a duration from 1d to 10y.')
    .prefault('1y'),
  SCAN_RULES_DIR: z.string().optional(),
  CLAMD_ADDRESS: clamdAddress.optional(),
  VIRUSTOTAL_API_KEY: z.string().optional(),
  VIRUSTOTAL_PER_MINUTE: count(1, 1e9).optional(),
  VIRUSTOTAL_PER_DAY: count(1, 1e9).optional(),
  SAFE_BROWSING_API_KEY: z.string().optional(),
  WEB_RISK_API_KEY: z.string().optional(),
  LINK_CHECKS_PER_DAY: count(1, 1e9).optional(),
});

type Settings = z.output<typeof abuseSettings>;

/** A rate, with the name by which replies call it. */
export interface Allowance extends Rate {
  name: string;
}

function limitsOf(settings: Settings) {
  const named = (name: string, given: Rate | 'off', share = 1): Allowance | null =>
    settings.RATE_LIMITS === 'off' || given === 'off'
      ? null
      : { name, limit: Math.ceil(given.limit * share), windowMs: given.windowMs };
  return {
    reads: named('reads', settings.RATE_LIMIT_READS),
    creates: named('creates', settings.RATE_LIMIT_CREATES),
    accountCreates: named('account-creates', settings.RATE_LIMIT_ACCOUNT_CREATES),
    appends: named('appends', settings.RATE_LIMIT_APPENDS),
    guesses: named('guesses', settings.RATE_LIMIT_GUESSES),
    allGuesses: named('all-guesses', settings.RATE_LIMIT_ALL_GUESSES),
    signIns: named('sign-ins', settings.RATE_LIMIT_SIGN_INS),
    signUps: named('sign-ups', settings.RATE_LIMIT_SIGN_UPS),
    reports: named('reports', settings.RATE_LIMIT_REPORTS),
    traffic: named('traffic', settings.RATE_LIMIT_TRAFFIC),
    trafficShare: named('traffic-share', settings.RATE_LIMIT_TRAFFIC, 0.1),
  };
}

export function abuseConfig(settings: Settings) {
  const { MODERATION_WEBHOOK_URL: url, VIRUSTOTAL_API_KEY: key } = settings;
  const { SAFE_BROWSING_API_KEY: safeBrowsingKey, WEB_RISK_API_KEY: webRiskKey } = settings;
  if (safeBrowsingKey && webRiskKey) {
    throw new StartupError(
      'SAFE_BROWSING_API_KEY and WEB_RISK_API_KEY do the same job. Set only one of them.',
    );
  }
  return {
    trustedProxies: settings.TRUSTED_PROXIES,
    limits: limitsOf(settings),
    /** An IP address may hold only a share of each budget. */
    limitsByAddress: settings.RATE_LIMITS === 'on',
    encryptedPastes: settings.ENCRYPTED_PASTES,
    abuseContact: settings.ABUSE_CONTACT ?? null,
    termsUrl: settings.TERMS_URL ?? null,
    webhook: url ? { url, secret: settings.MODERATION_WEBHOOK_SECRET } : null,
    auditRetentionMs: settings.AUDIT_RETENTION,
    scanning: {
      rulesDir: settings.SCAN_RULES_DIR,
      clamd: settings.CLAMD_ADDRESS,
      virusTotal: key
        ? { key, perMinute: settings.VIRUSTOTAL_PER_MINUTE, perDay: settings.VIRUSTOTAL_PER_DAY }
        : null,
      safeBrowsingKey,
      webRiskKey,
      linkChecksPerDay: settings.LINK_CHECKS_PER_DAY,
    },
  };
}
