import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomText } from '@/tests/support/scan-samples';
import { findCredentials, MAX_CREDENTIALS } from './credentials';
import { TOKEN_CLUE, TOKEN_START, TOKENS } from './credentials-formats';

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const HEX = '0123456789abcdef';
const awsKey = (seed = 1) => 'AKIA' + randomText(16, UPPER, seed);
const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .trim();
const header = pem.split('\n')[0];
const url = (password, host = 'db.internal') => ['postgres://app:', password, '@', host].join('');
const secrets = (text) => findCredentials(text).map(({ start, end }) => text.slice(start, end));

const SAMPLES = [
  ['AWS access key', awsKey()],
  ['AWS secret key', randomText(40), 'aws_secret_access_key = '],
  ['Azure storage key', randomText(86) + '==', 'AccountKey='],
  ['GitHub token', 'ghp_' + randomText(36)],
  ['GitHub token', `github_pat_${randomText(22)}_${randomText(59)}`],
  ['GitLab token', 'glpat-' + randomText(20)],
  ['Slack token', ['xoxb', '2940175538', '8301749265012', randomText(24)].join('-')],
  ['Slack webhook', 'T04KQ7RZP/B07MW2XJD/' + randomText(24), 'https://hooks.slack.com/services/'],
  ['Discord webhook', randomText(68), 'https://discord.com/api/webhooks/918273645091827364/'],
  ['Stripe key', 'sk_live_' + randomText(99)],
  ['Webhook signing secret', 'whsec_' + randomText(32)],
  ['Google API key', 'AIza' + randomText(35)],
  ['Google OAuth secret', 'GOCSPX-' + randomText(28)],
  ['Google access token', 'ya29.' + randomText(200)],
  ['Anthropic API key', 'sk-ant-api03-' + randomText(95)],
  ['OpenAI API key', 'sk-proj-' + randomText(156)],
  ['OpenAI API key', `sk-${randomText(20)}T3BlbkFJ${randomText(20)}`],
  ['Hugging Face token', 'hf_' + randomText(34)],
  ['Groq API key', 'gsk_' + randomText(52)],
  ['npm token', 'npm_' + randomText(36)],
  ['PyPI token', 'pypi-AgE' + randomText(170)],
  ['RubyGems key', 'rubygems_' + randomText(48, HEX)],
  ['Docker Hub token', 'dckr_pat_' + randomText(27)],
  ['SendGrid key', `SG.${randomText(22)}.${randomText(43)}`],
  ['Shopify token', 'shpat_' + randomText(32, HEX)],
  ['DigitalOcean token', 'dop_v1_' + randomText(64, HEX)],
  ['Vault token', 'hvs.' + randomText(90)],
  ['Tailscale key', `tskey-auth-${randomText(12)}-${randomText(32)}`],
  ['age secret key', 'AGE-SECRET-KEY-1' + randomText(58, UPPER)],
  ['Pastewell API token', 'pastewell_' + randomText(43)],
  ['Pastewell API token', 'pastewell_' + randomText(22)],
  [
    'Telegram bot token',
    '7391046582:AA' + randomText(33),
    'https://api.telegram.org/bot',
    '/getMe',
  ],
  ['Discord bot token', `${btoa('918273645091827364')}.${randomText(6)}.${randomText(38)}`],
  ['Azure AD client secret', `k.Z8Q~${randomText(34)}`],
  ['Twilio key', 'SK' + randomText(32, HEX)],
  ['Atlassian token', `ATATT3${randomText(177)}=7C0D91BE`],
  ['Heroku key', 'HRKU-AA' + randomText(58)],
  ['Mailchimp key', randomText(32, HEX) + '-us21'],
  ['Sentry token', 'sntryu_' + randomText(64, HEX)],
  ['Grafana token', `glsa_${randomText(32)}_${randomText(8, HEX)}`],
  ['Databricks token', 'dapi' + randomText(32, HEX)],
  ['Terraform Cloud token', `${randomText(14)}.atlasv1.${randomText(67)}`],
  ['Private key', pem],
  ['Password in a URL', randomText(14), 'postgres://app:', '@db.internal/app'],
  ['Password in a URL', `P@${randomText(9)}`, 'postgres://app:', '@db.internal/a@b'],
  ['Password in a URL', randomText(14), 'postgres://app:', '@${DB_HOST}/app'],
  ['Password in a URL', randomText(14), 'smtp://sam@corp.net:', '@mail.corp.net'],
];

describe('findCredentials', () => {
  test.each(SAMPLES)('finds, until it is redacted: %s', (kind, secret, before = '', after = '') => {
    const text = `one\nkey: "${before}${secret}${after}"\n`;
    const start = text.indexOf(secret);
    const found = findCredentials(text);
    expect(found).toEqual([{ kind, line: 2, start, end: start + secret.length }]);
    expect(findCredentials(text.replace(secret, '[REDACTED]'))).toEqual([]);
  });

  test.each(['\n', '\r\n', '\r'])('counts lines that end in %j', (end) => {
    const text = ['日本😀', awsKey(1), '', `${awsKey(2)} ${awsKey(3)}`].join(end);
    expect(findCredentials(text).map(({ line }) => line)).toEqual([2, 4, 4]);
  });

  test.each(['\\n', '%3D', '\x1b[32m', 'KEY_', '\ufeff'])('finds a key after %j', (before) => {
    expect(secrets(before + awsKey())).toEqual([awsKey()]);
  });

  test('finds a token used as the name in a URL', () => {
    const token = 'ghp_' + randomText(36);
    expect(secrets(`https://${token}:x-oauth-basic@github.com/a/b`)).toEqual([token]);
  });

  test('covers a private key in JSON, with CRLF, or with its end cut off', () => {
    const cut = pem.split('\n').slice(0, 3).join('\n');
    for (const key of [pem.replaceAll('\n', '\\n'), pem.replaceAll('\n', '\r\n'), cut]) {
      expect(secrets(`a\n${key}\n\nand so on`)).toEqual([key]);
    }
  });

  test.each([
    'AKIA' + 'IOSFODNN7EXAMPLE',
    'ghp_' + 'x'.repeat(36),
    'ghp_' + '1234567890abcdefghijklmnopqrstuvwxyz',
    'glpat-' + 'put-the-new-token-in-here',
    'sk_test_' + randomText(24),
    `Zm9v${awsKey()}`,
    `${awsKey()}Zm9v`,
    `if (pem.startsWith('${header}')) return parse(pem);`,
    `${header}\n...\n${header.replace('BEGIN', 'END')}`,
    ...['password', 'Password123!', 'mysecretpassword', 'postgres', 'DB_PASSWORD'].map((p) =>
      url(p),
    ),
    ...['${DB_PASS}', '$PASS1', '{{pw1}}', '********', '%(pw)s'].map((p) => url(p)),
    url(randomText(14), 'db.example.com'),
    '["http://localhost:8080","me@host.org"]',
  ])('passes over harmless text %#', (text) => {
    expect(findCredentials(text)).toEqual([]);
  });

  test('lists a limited number', () => {
    const text = Array.from({ length: 150 }, (_, n) => awsKey(n)).join('\n');
    const found = findCredentials(text);
    expect(found).toHaveLength(MAX_CREDENTIALS);
  });

  test('lets no number of likely ones hide one of known form', () => {
    const found = findCredentials(`${`token=${randomText(24)}\n`.repeat(150)}${awsKey()}`);
    expect(found).toHaveLength(MAX_CREDENTIALS);
    expect(found.slice(-2)).toMatchObject([
      { likely: true, line: 99 },
      { kind: 'AWS access key', line: 151 },
    ]);
  });

  // Quadratic time would need far longer than the limit on a test.
  test.each(['AKIA', 'sk-proj-', 'xoxb-1', '://a:', '://a:pspsps1@', 'ghp_', header, '-', 'a'])(
    'gets through 2 MB of %j',
    (piece) => {
      const text = piece.repeat(2_000_000 / piece.length);
      expect(findCredentials(text).length).toBeLessThanOrEqual(MAX_CREDENTIALS);
    },
  );
});

describe.each(TOKENS)('%s', (kind, format, likely) => {
  // What comes before a secret is part of its sample, and a ban on what surrounds it is not.
  const source = format.source.replace(/\(\?<?![^)]*\)/g, '').replace('(?<=', '(?:');
  const tokens = fc
    .stringMatching(new RegExp(`^(?:${source})$`))
    // fast-check draws far more punctuation than a real token has.
    .filter((token) => token.replace(/\W/g, '').length > token.length * 0.4);
  const samples = fc.sample(tokens, { seed: 1, numRuns: 10, unbiased: true });

  test('is found under its own name, wherever the search looks', () => {
    for (const sample of samples) {
      const text = `one ${sample} two`;
      const { 0: secret, index: start } = format.exec(text);
      expect(secret).toMatch(TOKEN_CLUE);
      expect(secret).toMatch(new RegExp(`^${TOKEN_START}`));
      expect(findCredentials(text)).toEqual([
        { kind, line: 1, start, end: start + secret.length, ...(likely && { likely: true }) },
      ]);
    }
  });
});
