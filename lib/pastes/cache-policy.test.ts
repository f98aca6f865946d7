import { expect, test } from 'vitest';
import { cacheSeconds } from './cache-policy';

const site = { anonymousReads: true };
const open = { visibility: 'unlisted', burn: false, passwordHash: null, expiresAt: null };
const endingIn = (ms) => ({ expiresAt: new Date(ms) });

test.each([
  ['that never expires', {}, 60],
  ['that is public', { visibility: 'public' }, 60],
  ['that is encrypted', { keyCheck: 'check' }, 60],
  ['with a day left', endingIn(86_400_000), 60],
  ['with 64.9 s left', endingIn(64_900), 59],
  ['with 6 s left', endingIn(6000), 1],
  ['with 5.9 s left', endingIn(5900), 0],
  ['that has expired', endingIn(-1), 0],
  ['with a password', { passwordHash: 'hash' }, 0],
  ['that burns', { burn: true }, 0],
  ['that is for members', { visibility: 'members' }, 0],
  ['that is private', { visibility: 'private' }, 0],
])('a paste %s', (_name, differences, seconds) => {
  expect(cacheSeconds(site, { ...open, ...differences }, 0)).toBe(seconds);
});

test.each([
  ['that never expires', {}, 86_400],
  ['with an hour left', endingIn(3_600_000), 3595],
  ['with a password', { passwordHash: 'hash' }, 0],
])('where the CDN is purged, a paste %s', (_name, differences, seconds) => {
  expect(cacheSeconds(site, { ...open, ...differences }, 0, true)).toBe(seconds);
});

test('a site that is closed to anonymous reads lets no cache keep a paste', () => {
  expect(cacheSeconds({ anonymousReads: false }, { ...open, visibility: 'public' }, 0)).toBe(0);
});
