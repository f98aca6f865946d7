import { Shed } from '../limits/breaker';

/** Past this many batches, a caller would wait too long for the answer to be of use. */
const MAX_BATCHES_WAITING = 20;

interface Waiting<In, Out> {
  input: In;
  resolve(output: Out): void;
  reject(error: unknown): void;
}

/**
 * Turns a function of many into a function of one. Calls that arrive while a batch is running
 * share the next, so a lone call never waits and a busy server pays one round trip for many.
 * A batch is made up only once `ready` resolves.
 */
export function batched<In, Out>(
  run: (inputs: In[]) => Promise<Out[]>,
  maxBatch: number,
  ready?: () => Promise<void>,
): (input: In) => Promise<Out> {
  const queue: Waiting<In, Out>[] = [];
  let running = false;

  async function drain() {
    while (queue.length > 0) {
      const readiness = ready?.();
      if (readiness) await readiness.catch(() => {});
      const batch = queue.splice(0, maxBatch);
      try {
        if (readiness) await readiness;
        const outputs = await run(batch.map(({ input }) => input));
        if (outputs.length !== batch.length) throw new Error('A batch lost some of its results.');
        outputs.forEach((output, at) => batch[at]?.resolve(output));
      } catch (error) {
        for (const waiting of batch) waiting.reject(error);
      }
    }
    running = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      if (queue.length >= Math.max(1000, MAX_BATCHES_WAITING * maxBatch))
        throw new Shed('Too many calls are waiting.');
      queue.push({ input, resolve, reject });
      if (running) return;
      running = true;
      setImmediate(drain);
    });
}
