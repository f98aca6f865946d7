import { NOT_LOADED } from './not-loaded';

export type Reply<Answer> = { answer: Answer } | { failure: string };

/**
 * Asks a worker one thing at a time. A regular expression cannot be interrupted, so a worker that
 * is too slow, or whose answer is no longer wanted, is ended, and the next question starts another.
 */
export class WorkerClient<Question, Answer> {
  #worker: Worker | null = null;
  #abandon: (() => void) | null = null;

  constructor(private readonly start: () => Worker) {}

  /** True when the next question goes to the worker that heard the last one. */
  get isWarm(): boolean {
    return this.#worker !== null && this.#abandon === null;
  }

  /** Resolves with null if it was stopped or replaced. A failure is a sentence for the user. */
  ask(question: Question, timeLimitMs: number): Promise<Reply<Answer> | null> {
    if (!this.isWarm) this.stop();
    const worker = (this.#worker ??= this.start());
    return new Promise((resolve) => {
      const settle = (reply: Reply<Answer> | null) => {
        clearTimeout(timer);
        worker.onmessage = worker.onerror = this.#abandon = null;
        resolve(reply);
      };
      const fail = (failure: string) => {
        settle({ failure });
        this.stop();
      };
      const timer = setTimeout(fail, timeLimitMs, 'It took too long.');
      this.#abandon = () => settle(null);
      worker.onmessage = ({ data }: MessageEvent<Reply<Answer>>) => settle(data);
      worker.onerror = (event) => {
        event.preventDefault();
        fail(NOT_LOADED);
      };
      worker.postMessage(question);
    });
  }

  stop(): void {
    this.#abandon?.();
    this.#worker?.terminate();
    this.#worker = null;
  }
}
