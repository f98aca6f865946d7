import { messageOf } from './not-loaded';
import type { Reply } from './worker-client';

function buffersIn(answer: object): ArrayBuffer[] {
  return Object.values(answer).flatMap((value: unknown) => {
    if (value instanceof Uint32Array) return [value.buffer as ArrayBuffer];
    return value?.constructor === Object ? buffersIn(value) : [];
  });
}

/** The worker's side of `WorkerClient`. The answer's typed arrays are handed over, not copied. */
export function answerWith<Question>(work: (question: Question) => object | Promise<object>): void {
  self.onmessage = async ({ data }: MessageEvent<Question>) => {
    try {
      const answer = await work(data);
      self.postMessage({ answer } satisfies Reply<object>, { transfer: buffersIn(answer) });
    } catch (error) {
      const failure = error instanceof Error ? messageOf(error) : String(error);
      self.postMessage({ failure } satisfies Reply<object>);
    }
  };
}
