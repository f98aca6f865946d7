import { afterEach, expect, test, vi } from 'vitest';
import { WorkerClient } from './worker-client';

/** Its workers echo every question but "hang". */
function echoClient() {
  const workers = [];
  const client = new WorkerClient(() => {
    const worker = {
      terminate: vi.fn(),
      postMessage: (answer) => answer !== 'hang' && worker.onmessage({ data: { answer } }),
    };
    workers.push(worker);
    return worker;
  });
  return { client, ended: () => workers.map(({ terminate }) => terminate.mock.calls.length) };
}

afterEach(() => vi.useRealTimers());

test('a worker that runs out of time is ended, and the next question gets a new one', async () => {
  vi.useFakeTimers();
  const { client, ended } = echoClient();
  const hanging = client.ask('hang', 1000);
  vi.advanceTimersByTime(1000);

  expect(await hanging).toEqual({ failure: 'It took too long.' });
  expect(await client.ask('next', 1000)).toEqual({ answer: 'next' });
  vi.advanceTimersByTime(1000);
  expect(ended()).toEqual([1, 0]);
});

test('a new question ends a worker only if it is still busy', async () => {
  const { client, ended } = echoClient();
  await client.ask('first', 1000);
  const replaced = client.ask('hang', 1000);
  expect(ended()).toEqual([0]);

  expect(await client.ask('third', 1000)).toEqual({ answer: 'third' });
  expect(await replaced).toBeNull();
  expect(ended()).toEqual([1, 0]);
});
