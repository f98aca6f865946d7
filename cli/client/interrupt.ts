// Ctrl+C goes to every program in a pipeline. For the one that feeds this command it means stop, and
// for this one it means that the input is complete.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';

/** Time for the program to write its last words, such as a summary. */
const LAST_WORDS_MS = SECOND;
/** A terminal and npm each pass on the same Ctrl+C. */
const SAME_PRESS_MS = 300;
export const INTERRUPTED_EXIT = 130;

/** Standard input, which ends early at one of these signals. A second one ends the command. */
export function interruptibleInput(signals: NodeJS.Signals[]) {
  let interruptedAt: number | undefined;

  function onSignal(): void {
    if (performance.now() - (interruptedAt ?? Infinity) > SAME_PRESS_MS)
      process.exit(INTERRUPTED_EXIT);
    interruptedAt ??= performance.now();
    setTimeout(() => process.stdin.destroy(), LAST_WORDS_MS).unref();
  }
  for (const signal of signals) process.on(signal, onSignal);

  async function* chunks(): AsyncIterable<Buffer> {
    try {
      yield* process.stdin;
    } catch (error) {
      if (interruptedAt === undefined) throw error;
    }
    // The end of the pipe can be heard before the signal that caused it.
    await nextTurn();
    if (interruptedAt === undefined) for (const signal of signals) process.off(signal, onSignal);
  }
  return { chunks: chunks(), wasInterrupted: () => interruptedAt !== undefined };
}
