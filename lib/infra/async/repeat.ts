import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';
import type { Logger } from '../log/log';

interface Loop {
  name: string;
  log: Logger;
  signal: AbortSignal;
  longestBackoffMs?: number;
}

/** Runs `step`, which says how long to wait for the next, until `signal`. Failures back off. */
export async function repeat(loop: Loop, step: () => Promise<number>): Promise<void> {
  const { name, log, signal, longestBackoffMs = 2 * SECOND } = loop;
  let failures = 0;
  while (!signal.aborted) {
    let waitMs: number;
    try {
      waitMs = await step();
      failures = 0;
    } catch (error) {
      if (!signal.aborted) log.error({ job: name, error }, 'Job failed');
      waitMs = Math.min(longestBackoffMs, SECOND * 2 ** failures++);
    }
    await sleep(waitMs, undefined, { signal }).catch(() => {});
  }
}

/** Repeats a step while it says there is more, resting after each for as long as it took. */
export async function inPacedSteps(
  step: () => Promise<boolean>,
  maxSteps: number,
  { signal, unpaced }: { signal?: AbortSignal; unpaced?: boolean },
): Promise<void> {
  for (let made = 0; made < maxSteps; made++) {
    signal?.throwIfAborted();
    const started = performance.now();
    if (!(await step())) return;
    if (!unpaced) await sleep(performance.now() - started, undefined, { signal });
  }
}
