// Ctrl+C goes to every program in a pipeline. For the one that feeds this command it means stop, and
// for this one it means that the input is complete.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';

/** Time for the program to write its last words, such as a summary. */
const LAST_WORDS_MS = SECOND;
/** A terminal and npm each pass on the same Ctrl+C. */
const SAME_PRESS_MS = 300;
export const INTERRUPTED_EXIT = 130;

/**
 * Standard input, for a command that outlasts one of these signals. `finish` is called a moment after
 * the first, and may destroy the input to end it. A second one ends the command.
 */
export function interruptibleInput(
  signals: NodeJS.Signals[],
  finish: (signal: NodeJS.Signals) => void,
) {
  let interruptedAt: number | undefined;

  function onSignal(signal: NodeJS.Signals): void {
    if (interruptedAt === undefined) {
      interruptedAt = performance.now();
      setTimeout(finish, LAST_WORDS_MS, signal).unref();
    } else if (performance.now() - interruptedAt > SAME_PRESS_MS) process.exit(INTERRUPTED_EXIT);
  }
  for (const signal of signals) process.on(signal, onSignal);

  async function* chunks(): AsyncIterable<Buffer> {
    try {
      yield* process.stdin;
    } catch (error) {
      if (interruptedAt === undefined) throw error;
    }
  }

  /** For when the input has ended. If it was not, the signals then act as usual again. */
  async function wasInterrupted(): Promise<boolean> {
    // The end of the pipe can be heard before the signal that caused it.
    await nextTurn();
    if (interruptedAt === undefined) for (const signal of signals) process.off(signal, onSignal);
    return interruptedAt !== undefined;
  }
  return { chunks: chunks(), wasInterrupted };
}
