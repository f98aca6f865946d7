import { expect, test } from 'vitest';
import { readPreset } from './preset';

const SITE = {
  username: 'sam',
  maxExpiry: '1mo',
  anonymousReads: true,
  encryptedPastes: true,
  canEncrypt: true,
};

test.each([
  ['title=bug+123&expires=24H', { title: 'bug 123', expires: '1d' }],
  ['syntax=py&utm_source=mail', { syntax: 'python' }],
  ['visibility=+Members', { visibility: 'members' }],
  ['burn=TRUE&encrypted=true', { burn: true, maxViews: '', encrypted: true }],
  ['burn=false&maxViews=5&maxViews=5', { burn: true, maxViews: '5' }],
])('%s sets its options', (query, options) => {
  expect(readPreset(query, SITE)).toEqual({ options, ignored: [] });
});

test.each(['', 'utm_source=mail', 'title=&maxViews=', 'burn=false', 'text=hi&constructor=1'])(
  '%j is no preset',
  (query) => expect(readPreset(query, SITE)).toBeNull(),
);

test.each([
  ['title=a%0Ab', {}, 'one line'],
  [`title=${'x'.repeat(201)}`, {}, 'at most 200'],
  ['syntax=klingon', {}, 'no such language'],
  ['expires=1M', {}, 'such as 10m'],
  ['expires=never', {}, '30 days at most'],
  ['visibility=secret', {}, 'expected public'],
  ['visibility=public&visibility=private', {}, 'not two'],
  ['visibility=private', { username: null }, 'this paste is unlisted'],
  ['maxViews=1001', {}, '1 to 1,000'],
  ['burn=yes', {}, 'true or false'],
  ['encrypted=true', { encryptedPastes: false }, 'does not take encrypted'],
  ['encrypted=true', { canEncrypt: false }, 'HTTPS'],
  ['password=sesame', {}, 'a link cannot set one'],
])('%s is ignored, with the reason', (query, site, why) => {
  expect(readPreset(query, { ...SITE, ...site })).toEqual({
    options: {},
    ignored: [expect.stringContaining(why)],
  });
});

test('of two view limits, the lower holds', () => {
  expect(readPreset('burn=true&maxViews=5', SITE)).toEqual({
    options: { burn: true, maxViews: '' },
    ignored: ['Ignored “maxViews”: burn=true means one view.'],
  });
});
