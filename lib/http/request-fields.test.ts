import { expect, test } from 'vitest';
import { acceptsGzip } from './request-fields';

test.each([
  ['gzip, deflate, br, zstd', true],
  ['br;q=1.0, GZIP ; q=0.5', true],
  ['gzip;q=0', false],
  ['gzip;q=0.000, *', false],
  ['x-gzip', false],
  ['*', false],
  ['', false],
  [undefined, false],
])('Accept-Encoding of %j takes gzip: %s', (header, takes) => {
  expect([acceptsGzip(header), acceptsGzip(header)]).toEqual([takes, takes]);
});
