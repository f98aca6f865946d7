import { expect, test, vi } from 'vitest';
import { batched } from '../async/batcher';
import { Breaker } from './breaker';
import { createLogger } from '../log/log';

function breakerWithClock() {
  const clock = { now: 0 };
  const breaker = new Breaker('store', createLogger('silent'), () => clock.now);
  const failAfter = (ms) =>
    breaker
      .call(async () => ((clock.now += ms), Promise.reject(new Error('No.'))))
      .catch(({ name }) => name);
  return { breaker, clock, failAfter };
}

test('only time-outs in a row open a breaker', async () => {
  const { breaker, failAfter } = breakerWithClock();
  for (const ms of [5000, 5000, 1, 1, 1]) await failAfter(ms);
  await breaker.call(async () => {});
  for (const ms of [5000, 5000]) await failAfter(ms);
  expect(breaker.isOpen).toBe(false);
  expect([await failAfter(5000), await failAfter(5000)]).toEqual(['Error', 'Shed']);
});

test('an open breaker lets one call a second test the way, and closes when it works', async () => {
  const { breaker, clock, failAfter } = breakerWithClock();
  for (let at = 0; at < 3; at++) await failAfter(5000);
  clock.now += 1000;
  expect([await failAfter(1), await failAfter(1)]).toEqual(['Error', 'Shed']);

  clock.now += 1000;
  let answer;
  const store = breaker.guard({ get: () => new Promise((resolve) => (answer = resolve)) }, ['get']);
  const probe = store.get();
  clock.now += 999;
  await expect(store.get()).rejects.toMatchObject({ name: 'Shed' });
  answer('here');
  expect([await probe, breaker.isOpen]).toEqual(['here', false]);
});

test('only so many calls queue behind a batch that is stuck', async () => {
  const run = vi.fn(() => new Promise(() => {}));
  const call = batched(run, 10);
  for (let at = 0; at < 1000; at++) void call(at);
  await expect(call('one more')).rejects.toMatchObject({ name: 'Shed' });
});
