import { expect, test, vi } from 'vitest';
import { HotCache } from './hot-cache';

const row = (id, version = 1) => ({ id, version });
const form = (size) => ({ bytes: new Uint8Array(size) });

test('misses that arrive together are one query, and an unknown id is remembered', async () => {
  const load = vi.fn(async (ids) => ids.filter((id) => id !== 'unknown').map((id) => row(id)));
  const cache = new HotCache(1e6, load);
  const found = await Promise.all(['a', 'b', 'a', 'unknown'].map((id) => cache.find(id)));
  expect(found).toEqual([row('a'), row('b'), row('a'), null]);
  expect([cache.find('a'), cache.find('unknown')]).toEqual([row('a'), null]);
  expect(load.mock.calls).toEqual([[['a', 'b', 'unknown']]]);

  cache.put(row('unknown'));
  expect(cache.find('unknown')).toEqual(row('unknown'));
});

test('a row is replaced only by a newer one, whose arrival drops the old one’s forms', async () => {
  const cache = new HotCache(1e6, async () => []);
  cache.put(row('a', 2));
  cache.keepForm(row('a', 2), 'page', form(5));
  cache.put(row('a', 1));
  expect(cache.form(row('a', 2), 'page', () => form(0))).toEqual(form(5));

  cache.put(row('a', 3));
  cache.keepForm(row('a', 2), 'page', form(5));
  expect(await cache.form(row('a', 3), 'page', () => form(0))).toEqual(form(0));
});

test('a stale answer loses to a newer row even after that has been evicted', async () => {
  const cache = new HotCache(2000, async () => [row('a', 1)]);
  const slow = cache.find('a');
  cache.put(row('a', 2));
  cache.put(row('b'));
  expect(cache.versionOf('a')).toBeUndefined();
  expect(await slow).toEqual(row('a', 2));
});

test('an answer that was under way when its row was forgotten is not kept', async () => {
  const cache = new HotCache(1e6, async () => [row('a')]);
  const slow = cache.find('a');
  cache.forget('a');
  await slow;
  expect(cache.versionOf('a')).toBeUndefined();
});

test('it stays within its bytes, whatever is put in', () => {
  const cache = new HotCache(100_000, async () => []);
  for (let at = 0; at < 200; at++) {
    cache.put(row(`${at % 50}`));
    cache.keepForm(row(`${at % 50}`), `form ${at}`, form(at * 1000));
    expect(cache.bytesHeld).toBeLessThanOrEqual(100_000);
  }
  expect(cache.versionOf('49')).toBe(1);
});
