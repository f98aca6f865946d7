import { expect, test } from 'vitest';
import { expiryChoices, expiryLike, normalExpiry } from './expiry-choices';

test.each([
  ['30d', 'never', '10m 1h 1d 1w 1mo 1y never'],
  ['90s', '45d', '90s 10m 1h 1d 1w 1mo 45d'],
  ['5m', '5m', '5m'],
  ['1500s', '1y', '10m 25m 1h 1d 1w 1mo 1y'],
])('a default of %s and a maximum of %s offer %s', (defaultExpiry, maxExpiry, expected) => {
  const values = expiryChoices({ defaultExpiry, maxExpiry }).map(({ value }) => value);
  expect(values.join(' ')).toBe(expected);
  expect(values).toContain(normalExpiry(defaultExpiry));
});

test('weeks and months are named in days', () => {
  const labels = expiryChoices({ defaultExpiry: '90m', maxExpiry: '1y' }).map(({ label }) => label);
  expect(labels.join().replaceAll('Expires in ', '')).toBe(
    '10 minutes,1 hour,90 minutes,1 day,7 days,30 days,1 year',
  );
});

test.each([
  ['2030-01-01T00:00:00.400Z', '1s'],
  ['2030-01-01T00:10:00.000Z', '10m'],
  ['2030-01-01T01:00:00.250Z', '1h'],
  ['2030-01-02T12:00:00.000Z', '36h'],
  ['2030-01-04T05:06:07.000Z', '3d'],
  ['2033-01-01T00:00:00.000Z', '1y'],
  [null, 'never'],
])('a paste that expires at %s is forked with %s', (expiresAt, expected) => {
  expect(expiryLike({ createdAt: '2030-01-01T00:00:00.000Z', expiresAt })).toBe(expected);
});
