import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { Pace } from './pace';

afterEach(() => vi.useRealTimers());

function site(reads = { limit: 300, windowMs: 60_000 }) {
  vi.useFakeTimers();
  const handle = vi.fn((request, response) =>
    Object.assign(response, { writableEnded: true, statusCode: request.status }).emit('close'),
  );
  const listener = new Pace({ limits: { reads } }).before(handle);
  /** How many of them were answered at once. */
  function send(count, address, more = {}) {
    const before = handle.mock.calls.length;
    const request = { method: 'GET', headers: { [CLIENT_HEADER]: address }, socket: {}, ...more };
    for (let at = 0; at < count; at++) listener(request, new EventEmitter());
    return handle.mock.calls.length - before;
  }
  return { send, handle };
}

test('a flood waits for its replies, while others do not, and is forgiven once it stops', () => {
  const { send, handle } = site();
  expect([send(1200, 'flood'), send(5, 'other')]).toEqual([1000, 5]);
  vi.advanceTimersByTime(1000);
  expect(handle).toHaveBeenCalledTimes(1105);
  vi.advanceTimersByTime(2000);
  expect(handle).toHaveBeenCalledTimes(1205);
  expect(send(5, 'flood')).toBe(5);
});

test('writes count only when they fail', () => {
  const { send } = site();
  expect(send(1200, 'queue', { method: 'POST', status: 200 })).toBe(1200);
  expect(send(1200, 'flood', { method: 'POST', status: 429 })).toBe(1001);
});

test('with no limit on reads, nothing waits', () => {
  expect(site(null).send(1200, 'flood')).toBe(1200);
});
