import type { Rows } from '../text/rows';
import { startWorker } from '../workers/start';
import { type Reply, WorkerClient } from '../../browser/worker-client';
import type { FindQuestion } from './find.worker';
import type { Matches, Query } from './search';

const TIME_LIMIT_MS = 10_000;
/** Most searches end within this, and waiting costs less than sending a new worker the text. */
const PATIENCE_MS = 400;

/** Searches in a worker of its own, where a slow pattern holds up nothing else. */
export class Finder {
  readonly #client = new WorkerClient<FindQuestion, Matches>(() => startWorker('find'));
  #sent: Rows | null = null;
  #running: Promise<unknown> = Promise.resolve();

  async find(rows: Rows, query: Query, signal: AbortSignal): Promise<Reply<Matches> | null> {
    await Promise.race([this.#running, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    if (signal.aborted) return null;
    const text = this.#client.isWarm && this.#sent === rows ? undefined : rows.text;
    this.#sent = rows;
    const asked = this.#client.ask({ query, text }, TIME_LIMIT_MS);
    this.#running = asked;
    const reply = await asked;
    return signal.aborted ? null : reply;
  }

  stop(): void {
    this.#client.stop();
  }
}
