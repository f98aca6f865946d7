import { expect, test } from 'vitest';
import { formatFragment, parseFragment } from './fragment';

test('a filter goes beside a key, a file and lines, whatever it spells', () => {
  const filter = { text: 'a+b &key=x&L5#é%', isRegex: true, matchCase: true, context: 3 };
  const fragment = { key: 'K-_', file: 'a b.log', filter, lines: { from: 10, to: 20 } };
  expect(parseFragment(formatFragment(fragment))).toEqual(fragment);
});

test.each(['#L10', '#key=K&file=a.json&L1-L2&formatted', '#filter=time+out&context=2&L3'])(
  '%s is written as it was read',
  (hash) => expect(formatFragment(parseFragment(hash))).toBe(hash),
);

test.each([
  ['-1', 0],
  ['x', 0],
  ['9'.repeat(400), 100],
])('a damaged filter is still read, with its context bounded', (context, lines) => {
  const { filter } = parseFragment(`#filter=100%&context=${context}`);
  expect(filter).toMatchObject({ text: '100%', context: lines });
});
