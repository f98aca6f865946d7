import { type Reply, WorkerClient } from '../../browser/worker-client';
import type { AboutRows } from './answer-about-rows';

const TIME_LIMIT_MS = 10_000;
/** Most questions are answered within this, and waiting costs less than sending a new worker the text. */
const PATIENCE_MS = 400;

interface Job<Question, Answer> {
  text: string;
  question: Question;
  hear(reply: Reply<Answer>): void;
}

/**
 * Asks a worker about a text that may grow. A new question replaces the one being answered. A new
 * text waits for that answer, and only the latest is asked about next.
 */
export class Asker<Question, Answer> {
  readonly #client: WorkerClient<AboutRows<Question>, Answer>;
  #latest?: Job<Question, Answer>;
  #running?: Job<Question, Answer>;
  #sent?: string;
  /** More text would only fail again, perhaps as slowly. */
  #failed?: Question;
  #patience?: ReturnType<typeof setTimeout>;

  constructor(start: () => Worker) {
    this.#client = new WorkerClient(start);
  }

  ask(job: Job<Question, Answer>): void {
    this.#latest = job;
    if (!this.#running) void this.#run();
    else if (job.question !== this.#running.question)
      this.#patience ??= setTimeout(() => void this.#run(), PATIENCE_MS);
  }

  stop(): void {
    this.#latest = this.#running = undefined;
    this.#client.stop();
  }

  async #run(): Promise<void> {
    clearTimeout(this.#patience);
    this.#patience = undefined;
    const job = this.#latest;
    if (!job || job.question === this.#failed) return;
    const text = this.#client.isWarm && this.#sent === job.text ? undefined : job.text;
    this.#running = job;
    this.#sent = job.text;
    const reply = await this.#client.ask({ question: job.question, text }, TIME_LIMIT_MS);
    if (!reply) return;
    this.#running = undefined;
    if ('failure' in reply) this.#failed = job.question;
    if (job.question === this.#latest?.question) job.hear(reply);
    if (job !== this.#latest) void this.#run();
  }
}
