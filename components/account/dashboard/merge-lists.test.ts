import { expect, test } from 'vitest';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { mergedPage } from './merge-lists';

const range = (count: number) => Array.from({ length: count }, (_, at) => at);

/** Paste 0 is the newest, and each seven were made in the same millisecond. */
const pasteOf = (number: number, excerpt?: string) =>
  ({
    id: String(number),
    createdAt: new Date(1e12 - Math.floor(number / 7)).toISOString(),
    excerpt,
  }) as PasteMetadata;

const listOf = (numbers: number[], excerpt?: string) => async (cursor: string) => {
  const end = Number(cursor) + 25;
  const items = numbers.slice(Number(cursor), end).map((number) => pasteOf(number, excerpt));
  return { items, nextCursor: end < numbers.length ? String(end) : null };
};

test.each([
  ['overlap', range(200).filter((n) => n % 2 === 0), range(200).filter((n) => n % 3 === 0)],
  ['are the same', range(80), range(80)],
  ['lie far apart', range(60).map((n) => n + 500), range(60)],
  ['are short or empty', [], [3]],
])('lists that %s give each paste once, newest first', async (_, words, names) => {
  const found: PasteMetadata[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page = await mergedPage([listOf(words, 'line'), listOf(names)], cursor);
    found.push(...page.items);
    cursor = page.nextCursor;
  }
  const expected = [...new Set([...words, ...names])].sort((a, b) => a - b);
  const pastes = expected.map((n) => pasteOf(n, words.some((w) => w === n) ? 'line' : undefined));
  expect(found.map(({ createdAt }) => createdAt)).toEqual(pastes.map(({ createdAt }) => createdAt));
  expect(found.sort((a, b) => Number(a.id) - Number(b.id))).toEqual(pastes);
});

test('asks for no more pages than it needs, and passes on that indexing is going on', async () => {
  let calls = 0;
  const counted = async (cursor: string) => {
    calls += 1;
    return { ...(await listOf(range(500))(cursor)), indexing: true as const };
  };
  expect(await mergedPage([counted, counted], '')).toMatchObject({ indexing: true });
  expect(calls).toBe(2);
});
