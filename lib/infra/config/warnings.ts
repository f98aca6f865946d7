import type { Config } from './config';

const LOOPBACK = /^(?:localhost|::1|127\.\d+\.\d+\.\d+)$/;

/** Settings that work, but probably not as their operator hopes. */
export function configWarnings(config: Config): string[] {
  return [
    config.local &&
      !LOOPBACK.test(config.host) &&
      `Listening on ${config.host}, but links will point at ${config.siteUrl}. ` +
        'Set APP_URL to the URL that visitors use.',
    config.siteUrl === config.contentUrl &&
      'One host serves both the site and raw pastes. Set CONTENT_URL to a second host, so that ' +
        "pasted content cannot reach the site's browser storage or get its domain blocklisted.",
    !config.anonymousReads &&
      config.signup === 'open' &&
      'ANONYMOUS_READS is false, but anyone can sign up and then read. Set SIGNUP to invite or closed.',
    config.postgres !== null &&
      config.s3 === null &&
      'DATABASE_URL is set, but pastes are stored as files in DATA_DIR. To run several instances, share that folder or set S3_BUCKET.',
  ].filter((warning) => warning !== false);
}
