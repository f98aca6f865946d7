import { expect, test } from 'vitest';
import { listQuerySchema } from './account-schemas';

test.each([
  [{ title: '  release notes ' }, { title: 'release notes' }],
  [{ title: ' \t' }, {}],
  [
    { preview: 'true', unfinished: 'false' },
    { preview: true, unfinished: false },
  ],
  [{ preview: '' }, {}],
])('the query %j of a list is read as %j', (query, expected) => {
  expect(listQuerySchema.parse(query)).toEqual(expected);
});
