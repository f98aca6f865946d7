import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { remove, scratchFolder } from '@/tests/support/data-dir';
import { parseConfig } from './config';
import { readEnvFile } from './load-config';
import { settingsSchema } from './settings';
import { configWarnings } from './warnings';

test('with nothing set, or set empty, it has the documented defaults', () => {
  expect(parseConfig({ PORT: '', APP_URL: ' ' })).toMatchObject({
    host: '127.0.0.1',
    siteUrl: 'http://localhost:3000',
    contentUrl: 'http://127.0.0.1:3000',
    dataDir: path.resolve('data'),
    maxAnonymousBytes: 512 * 1024,
    maxPasteBytes: 10 * 1024 * 1024,
    minFreeDiskBytes: 256 * 1024 * 1024,
    defaultExpiryMs: 30 * 86_400_000,
    maxExpiryMs: Infinity,
    eraseGraceMs: 7 * 86_400_000,
  });
});

test.each([
  ['1000', 1000],
  ['2 MiB', 2 * 1024 * 1024],
  ['1.5mb', 1_500_000],
])('a size may be written %s', (text, bytes) => {
  expect(parseConfig({ MAX_ANONYMOUS_BYTES: text }).maxAnonymousBytes).toBe(bytes);
});

test.each([
  ['PORT', '80a', /1 to 65535/],
  ['APP_URL', 'paste.example.com', /such as https:/],
  ['APP_URL', 'https://example.com/paste', /no path/],
  ['MAX_PASTE_BYTES', '10M', /such as 10MiB/],
  ['MAX_PASTE_BYTES', '0', /from 1 byte to 100 MiB/],
  ['DEFAULT_EXPIRY', '1M', /minutes or months/],
  ['ERASE_GRACE', 'never', /from 0s to 1y/],
  ['ADMIN_TOKEN', 'short', /32 characters/],
  ['SITE_LOGO', 'none.png', /does not exist/],
  ['SITE_NOTICE', 'x'.repeat(201), /at most 200 characters/],
  ['SITE_NOTICE', '\x1b[1mStaff only', /plain text/],
])('%s=%s is refused with the form expected', (name, value, expected) => {
  expect(() => parseConfig({ [name]: value })).toThrow(new RegExp(`${name}: .*${expected.source}`));
});

test('a public address without APP_URL is warned of', () => {
  expect(configWarnings(parseConfig({}))).toEqual([]);
  expect(configWarnings(parseConfig({ HOST: '0.0.0.0' }))).toEqual([
    expect.stringContaining('Set APP_URL'),
  ]);
});

const GITHUB = { GITHUB_CLIENT_ID: 'id', GITHUB_CLIENT_SECRET: 'x' };
const oidcAt = (issuer: string, signup = 'true') => ({
  ...{ SIGNUP: 'closed', OIDC_SIGNUP: signup },
  ...{ OIDC_ISSUER: issuer, OIDC_CLIENT_ID: 'id', OIDC_CLIENT_SECRET: 'x' },
});

test.each([
  ['open sign-up', {}, 'Set SIGNUP'],
  ['invitations', { SIGNUP: 'invite' }, null],
  ['GitHub and open sign-up', GITHUB, 'Set SIGNUP'],
  ['GitHub and invitations', { ...GITHUB, SIGNUP: 'invite' }, null],
  ["a company's provider", oidcAt('https://id.acme.test'), null],
  ['a public provider', oidcAt('https://accounts.google.com'), 'set OIDC_SIGNUP'],
  ['one that makes no accounts', oidcAt('https://accounts.google.com', 'false'), null],
])('closed reads are warned of only if a stranger can get an account: %s', (_name, env, advice) => {
  expect(configWarnings(parseConfig({ ...env, ANONYMOUS_READS: 'false' }))).toEqual(
    advice ? [expect.stringContaining(advice)] : [],
  );
  expect(configWarnings(parseConfig(env))).toEqual([]);
});

test('a notice is one line, however it was wrapped', () => {
  expect(parseConfig({ SITE_NOTICE: 'Staff\r\n  only ' }).notice).toBe('Staff only');
});

const ENV_FILE = 'PORT=4000\n# a note\nSITE_NAME="Café"\n';

test.each([
  ['UTF-8', Buffer.from(ENV_FILE)],
  ['CRLF and a mark', Buffer.from(`\ufeff${ENV_FILE.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\ufeff${ENV_FILE.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['Windows-1252', Buffer.from(ENV_FILE, 'latin1')],
])('.env is read when saved as %s', (_name, bytes) => {
  const folder = scratchFolder();
  onTestFinished(() => remove(folder));
  fs.writeFileSync(path.join(folder, '.env'), bytes);
  expect(readEnvFile(path.join(folder, '.env'))).toEqual({ PORT: '4000', SITE_NAME: 'Café' });
});

test('every setting is in the manual', () => {
  const manual = fs.readFileSync('docs/settings.md', 'utf8');
  expect(
    Object.keys(settingsSchema.shape).filter((name) => !manual.includes(`\`${name}\``)),
  ).toEqual([]);
});
