import { expect, test } from 'vitest';
import { parseConfig } from './config';
import { nearMisses } from './near-misses';
import { settingsSchema } from './settings';
import { configWarnings } from './warnings';

test('a misspelt setting is warned of, without its value', () => {
  expect(configWarnings(parseConfig({ MAX_EXPIRE: '7d', AUTH_SECRETS: '' }))).toEqual([
    'MAX_EXPIRE is not a setting, and is ignored. Did you mean MAX_EXPIRY?',
  ]);
});

test.each([
  ['max_expiry', 'MAX_EXPIRY'],
  ['MAX_EXPIRATION', 'MAX_EXPIRY'],
  ['EXPIRY_MAX', 'MAX_EXPIRY'],
  ['ANON_READS', 'ANONYMOUS_READS'],
  ['ANNONYMOUS_READ', 'ANONYMOUS_READS'],
  ['RATE_LIMIT_READ', 'RATE_LIMIT_READS'],
  ['SINGUP', 'SIGNUP'],
  ['SIGN_UP', 'SIGNUP'],
  ['PROT', 'PORT'],
  ['DATABASE_URI', 'DATABASE_URL'],
  ['PASTEWELL_DATA_DIR', 'DATA_DIR'],
])('%s suggests %s', (name, meant) => {
  expect(nearMisses([name])).toEqual([{ name, meant }]);
});

test('settings and ordinary variables suggest nothing', () => {
  const ordinary = `_ HOME HOSTNAME HOSTTYPE PATH PWD SHELL TERM USER MAIL LOGNAME LANG CI SORT CDPATH
    NODE NODE_ENV NODE_OPTIONS npm_config_cache XDG_DATA_DIRS http_proxy API_URL APP_ENV APP_DIR CDN_URL
    GITHUB_REF GITHUB_ENV GITHUB_ORG GITHUB_API_URL GITHUB_TOKEN GITLAB_CLIENT_ID GITLAB_URL AUTH_URL
    AWS_DEFAULT_REGION AWS_ACCESS_KEY_ID AWS_PROFILE REDIS_PORT REDIS_TLS_URL DATABASE_HOST PGHOST
    KUBERNETES_PORT PASTEWELL_PORT PASTEWELL_SERVICE_HOST INNGEST_DEV LOG_FILE SITE_URL_OLD
    PASTEWELL_URL PASTEWELL_TOKEN PASTEWELL_PASSWORD`;
  expect(nearMisses([...ordinary.split(/\s+/), ...Object.keys(settingsSchema.shape)])).toEqual([]);
});
