import { afterEach, describe, expect, test, vi } from 'vitest';
import { HotCache } from './hot-cache';
import { rowSource } from './row-source';

const row = (id, version = 1) => ({ id, version });
const rendition = (size) => ({ bytes: new Uint8Array(size) });

test('misses that arrive together are one query, and an unknown id is remembered', async () => {
  const findPastes = vi.fn(async (ids) =>
    ids.filter((id) => id !== 'unknown').map((id) => row(id)),
  );
  const cache = new HotCache(1e6, rowSource({ db: { findPastes }, replica: null, shared: null }));
  const found = await Promise.all(['a', 'b', 'a', 'unknown'].map((id) => cache.find(id)));
  expect(found).toEqual([row('a'), row('b'), row('a'), null]);
  expect(await Promise.all([cache.find('a'), cache.find('unknown')])).toEqual([row('a'), null]);
  expect(findPastes.mock.calls).toEqual([[['a', 'b', 'unknown']]]);

  cache.put(row('unknown'));
  expect(await cache.find('unknown')).toEqual(row('unknown'));
});

test('a row is replaced only by a newer one, whose arrival drops the old one’s renditions', async () => {
  const cache = new HotCache(1e6, async () => null);
  cache.put(row('a', 2));
  cache.keepRendition(row('a', 2), 'page', rendition(5));
  cache.put(row('a', 1));
  expect(await cache.rendition(row('a', 2), 'page', async () => rendition(0))).toEqual(
    rendition(5),
  );

  cache.put(row('a', 3));
  cache.keepRendition(row('a', 2), 'page', rendition(5));
  expect(await cache.rendition(row('a', 3), 'page', async () => rendition(0))).toEqual(
    rendition(0),
  );
});

test('a stale answer loses to a newer row even after that has been evicted', async () => {
  const cache = new HotCache(2000, async () => row('a', 1));
  const slow = cache.find('a');
  cache.put(row('a', 2));
  cache.put(row('b'));
  expect(cache.versionOf('a')).toBeUndefined();
  expect(await slow).toEqual(row('a', 2));
});

test('an answer that was under way when its row was forgotten is not kept', async () => {
  const cache = new HotCache(1e6, async () => row('a'));
  const slow = cache.find('a');
  cache.forget('a');
  await slow;
  expect(cache.versionOf('a')).toBeUndefined();
});

test('it stays within its bytes, whatever is put in', () => {
  const cache = new HotCache(100_000, async () => null);
  for (let at = 0; at < 200; at++) {
    cache.put(row(`${at % 50}`));
    cache.keepRendition(row(`${at % 50}`), `rendition ${at}`, rendition(at * 1000));
    expect(cache.bytesHeld).toBeLessThanOrEqual(100_000);
  }
  expect(cache.versionOf('49')).toBe(1);
});

describe('where other processes change rows', () => {
  afterEach(() => vi.useRealTimers());

  function trustingForASecond() {
    vi.useFakeTimers({ toFake: ['performance'] });
    const load = vi.fn(async () => row('a'));
    const cache = new HotCache(1e6, load, 1000);
    cache.put(row('a'));
    return { cache, load };
  }

  test('a busy row is checked early, keeps its renditions, and is never served unchecked', async () => {
    const { cache, load } = trustingForASecond();
    cache.keepRendition(row('a'), 'page', rendition(5));
    vi.advanceTimersByTime(600);
    const atHand = { paste: row('a'), rendition: rendition(5) };
    expect([cache.findAtHand('a', 'page'), cache.findAtHand('a', 'page')]).toEqual([
      atHand,
      atHand,
    ]);
    await load.mock.results[0].value;
    vi.advanceTimersByTime(499);
    expect(cache.findAtHand('a', 'page')).toEqual(atHand);
    expect(load).toHaveBeenCalledTimes(1);

    load.mockRejectedValue(new Error('down'));
    vi.advanceTimersByTime(501);
    expect(cache.findAtHand('a', 'page')).toBeUndefined();
    await expect(cache.find('a')).rejects.toThrow('down');
  });

  test('a reader does not settle for a lookup that began over a second before it', async () => {
    const { cache, load } = trustingForASecond();
    cache.doubt('a');
    const early = cache.find('a');
    load.mockResolvedValue(row('a', 2));
    vi.advanceTimersByTime(1000);
    expect(await Promise.all([early, cache.find('a')])).toEqual([row('a', 1), row('a', 2)]);
  });

  test('a superseded row is looked up on the primary', async () => {
    const { cache, load } = trustingForASecond();
    cache.supersede(row('a', 1));
    expect(await cache.find('a')).toEqual(row('a'));
    cache.supersede(row('a', 2));
    await cache.find('a');
    expect(load.mock.calls).toEqual([['a', true]]);
  });
});
