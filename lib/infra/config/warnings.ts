import type { Config } from './config';

const LOOPBACK = /^(?:localhost|::1|127\.\d+\.\d+\.\d+)$/;

/** Settings that work, but probably not as their operator hopes. */
export function configWarnings(config: Config): string[] {
  return [
    config.local &&
      !LOOPBACK.test(config.host) &&
      `Listening on ${config.host}, but links will point at ${config.siteUrl}. ` +
        'Set APP_URL to the address that people use.',
    config.siteUrl === config.contentUrl &&
      'One host serves both the site and raw pastes. Setting CONTENT_URL to a second host would ' +
        "keep pasted bytes off the site's origin, away from its storage and its reputation.",
    config.postgres !== null &&
      config.s3 === null &&
      'The database is shared, but bodies are files. Every instance needs this same DATA_DIR, or S3_BUCKET.',
  ].filter((warning) => warning !== false);
}
