import type { Config } from './config';

const LOOPBACK = /^(?:localhost|::1|127\.\d+\.\d+\.\d+)$/;
/** Providers at which anyone can have an account. */
const PUBLIC_ISSUER =
  /^https:\/\/(?:accounts\.google\.com|appleid\.apple\.com|codeberg\.org|gitlab\.com|login\.microsoftonline\.com\/(?:common|consumers|organizations))(?:\/|$)/i;

/** Settings that work, but probably not as their operator hopes. An alert is known by its key. */
export function configWarningsByKey(config: Config): [key: string, warning: string][] {
  const misspelt = config.nearMisses.map(({ name, meant }): [string, string] => [
    `misspelt.${name}`,
    `${name} is not a setting, and is ignored. Did you mean ${meant}?`,
  ]);
  const others = {
    'app-url':
      config.local &&
      !LOOPBACK.test(config.host) &&
      `Listening on ${config.host}, but links will point at ${config.siteUrl}. ` +
        'Set APP_URL to the URL that visitors use.',
    'one-host':
      config.siteUrl === config.contentUrl &&
      'One host serves both the site and raw pastes. Set CONTENT_URL to a second host, so that ' +
        "pasted content cannot reach the site's browser storage or get its domain blocklisted.",
    'open-signup':
      !config.anonymousReads &&
      config.signup === 'open' &&
      'ANONYMOUS_READS is false, but anyone can sign up and then read. Set SIGNUP to invite or closed.',
    // GitHub follows SIGNUP. A company's own provider vouches only for its staff, as is meant.
    'public-issuer':
      !config.anonymousReads &&
      config.oidc?.signup === true &&
      PUBLIC_ISSUER.test(config.oidc.issuer) &&
      `ANONYMOUS_READS is false, but OIDC_SIGNUP gives an account to anyone whom ${config.oidc.issuer} lets in. ` +
        'Limit the application to your own people there, or set OIDC_SIGNUP to false.',
    'bodies-in-files':
      config.postgres !== null &&
      config.s3 === null &&
      'DATABASE_URL is set, but pastes are stored as files in DATA_DIR. To run several instances, share that folder or set S3_BUCKET.',
    'cloudflare-uploads':
      config.offeredFileBytes < config.maxFileBytes &&
      `Files pass through Cloudflare, so those over ${config.offeredFileBytes} bytes are refused. ` +
        'Lower MAX_FILE_BYTES to that, use S3 with direct uploads, or set CLOUDFLARE_MAX_UPLOAD to what your plan allows.',
  };
  return [
    ...misspelt,
    ...Object.entries(others).filter((entry): entry is [string, string] => entry[1] !== false),
  ];
}

export function configWarnings(config: Config): string[] {
  return configWarningsByKey(config).map(([, warning]) => warning);
}
