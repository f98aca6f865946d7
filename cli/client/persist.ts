import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';
import { Failure } from '../failure';
import { Refusal } from './refusal';
import { say } from './terminal';

const FIRST_WAIT_MS = SECOND / 4;
const LONGEST_WAIT_MS = 4 * SECOND;
/** A shorter break, as when a proxy ends an idle connection, is not worth a line in the output. */
const QUIET_MS = 2 * SECOND;

export function isTemporary(error: unknown): error is Failure {
  if (error instanceof Refusal) {
    // Some proxies answer 404 while the server behind them restarts.
    if (error.code === undefined && error.status === 404) return true;
    if (error.code === 'conflict') return false;
  }
  return error instanceof Failure && error.exit === 'unavailable';
}

/** For a live paste, which outlasts a server's restart. `givesUp` is told when the errors began. */
export async function persist<Result>(
  attempt: () => Promise<Result>,
  givesUp: (failingSince: number) => boolean,
): Promise<Result> {
  let failingSince: number | undefined;
  let hasSaid = false;
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
    try {
      const result = await attempt();
      if (hasSaid) say('Connected again.');
      return result;
    } catch (error) {
      failingSince ??= performance.now();
      if (!isTemporary(error) || givesUp(failingSince)) throw error;
      if (!hasSaid && performance.now() - failingSince >= QUIET_MS) {
        say(`${error.message} Still trying.`);
        hasSaid = true;
      }
    }
    await sleep(waitMs * (1 - Math.random() / 4));
  }
}
