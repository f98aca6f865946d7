import { EventEmitter } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { paceFloods } from './pace-floods';

afterEach(() => vi.useRealTimers());

function site(reads = { limit: 300 }) {
  vi.useFakeTimers();
  const handle = vi.fn((request, response) =>
    Object.assign(response, { writableEnded: true, statusCode: request.status }).emit('close'),
  );
  const listener = paceFloods({ limits: { reads } }, handle);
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
  expect([send(400, 'flood'), send(5, 'other')]).toEqual([300, 5]);
  vi.advanceTimersByTime(2000);
  expect(handle).toHaveBeenCalledTimes(405);
  expect(send(5, 'flood')).toBe(5);
});

test('writes count only when they fail', () => {
  const { send } = site();
  expect(send(400, 'queue', { method: 'POST', status: 200 })).toBe(400);
  expect(send(400, 'flood', { method: 'POST', status: 429 })).toBe(301);
});

test('with no limit on reads, nothing waits', () => {
  expect(site(null).send(400, 'flood')).toBe(400);
});
