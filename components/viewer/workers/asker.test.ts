import { afterEach, expect, test, vi } from 'vitest';
import { Asker } from './asker';

afterEach(() => void vi.useRealTimers());

function setUp() {
  vi.useFakeTimers();
  const [sent, heard] = [[] as unknown[], [] as unknown[]];
  const worker = {
    postMessage: (data: unknown) => sent.push(data),
    terminate() {},
  } as unknown as Worker;
  const asker = new Asker<string, string>(() => worker);
  return {
    sent,
    heard,
    ask: (text: string, question: string) =>
      asker.ask({ text, question, hear: (reply) => heard.push(reply) }),
    async answer(answer: string) {
      worker.onmessage?.(new MessageEvent('message', { data: { answer } }));
      await vi.advanceTimersByTimeAsync(0);
    },
  };
}

test('a growing text neither queues work nor cancels it', async () => {
  const { sent, heard, ask, answer } = setUp();
  for (const text of ['a', 'ab', 'abc']) ask(text, 'q');
  await vi.advanceTimersByTimeAsync(5000);
  await answer('of a');
  expect(heard).toEqual([{ answer: 'of a' }]);
  expect(sent).toEqual([
    { question: 'q', text: 'a' },
    { question: 'q', text: 'abc' },
  ]);
});

test('a new question replaces a slow one, and a warm worker is not sent its text again', async () => {
  const { sent, heard, ask, answer } = setUp();
  ask('a', 'slow');
  ask('a', 'quick');
  await vi.advanceTimersByTimeAsync(400);
  await answer('of quick');
  ask('a', 'third');
  expect(heard).toEqual([{ answer: 'of quick' }]);
  expect(sent.slice(1)).toEqual([{ question: 'quick', text: 'a' }, { question: 'third' }]);
});

test('a question that took too long is not asked again as the text grows', async () => {
  const { sent, heard, ask } = setUp();
  ask('a', 'slow');
  await vi.advanceTimersByTimeAsync(10_000);
  ask('ab', 'slow');
  expect(heard).toEqual([{ failure: 'It took too long.' }]);
  expect(sent).toHaveLength(1);
});
