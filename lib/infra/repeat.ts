import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/duration';
import type { Logger } from './log';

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
