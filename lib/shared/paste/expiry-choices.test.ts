import { expect, test } from 'vitest';
import { expiryChoices, normalExpiry } from './expiry-choices';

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
