import type { Config } from './config';

const LOOPBACK = /^(?:localhost|::1|127\.\d+\.\d+\.\d+)$/;

/** Settings that work, but probably not as their operator hopes. */
export function configWarnings(config: Config): string[] {
  if (config.local && !LOOPBACK.test(config.host)) {
    return [
      `Listening on ${config.host}, but links will point at ${config.siteUrl}. ` +
        'Set APP_URL to the address that people use.',
    ];
  }
  if (config.siteUrl === config.contentUrl) {
    return [
      'One host serves both the site and raw pastes. Setting CONTENT_URL to a second host would ' +
        "keep pasted bytes off the site's origin, away from its storage and its reputation.",
    ];
  }
  return [];
}
