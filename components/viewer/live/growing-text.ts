import { MIB } from '@/lib/shared/units/size';
import { WorkerClient } from '../../browser/worker-client';
import type { Content, Sheets } from '../content';
import type { Piece } from './live.worker';

const TIME_LIMIT_MS = 60_000;
/** Each new sheet is copied whole and searched again, so a long text is drawn less often. */
const restMs = (size: number) => 150 + (40 * size) / MIB;

/** As in workers/start.ts, which every page loads. */
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./live.worker.ts', import.meta.url));
}

export type Grown = Pick<Content, 'size' | 'bytes' | 'sheets'>;

/** The bytes so far, which a worker turns into sheets as fast as it can and no faster. */
export class GrowingText {
  size = 0;
  readonly #client = new WorkerClient<Piece, Sheets>(startWorker);
  #parts: BlobPart[] = [];
  #isComplete = false;
  #wake = () => {};

  /** Nothing is drawn until it has `startSize` bytes, so that a link to a line finds that line. */
  constructor(private readonly startSize: number) {}

  add(bytes: Uint8Array<ArrayBuffer>): void {
    this.#parts.push(bytes);
    this.size += bytes.length;
    this.#wake();
  }

  end(): void {
    this.#isComplete = true;
    this.#wake();
  }

  /** Reads it all in one encoding, and resolves after the last sheet or when `signal` aborts. */
  async draw(charset: string, signal: AbortSignal, show: (grown: Grown) => void): Promise<void> {
    signal.addEventListener('abort', () => (this.#client.stop(), this.#wake()));
    for (let drawn = -1, isLast = false; !isLast;) {
      while (!this.#isComplete && (this.size === drawn || this.size < this.startSize)) {
        await new Promise<void>((wake) => (this.#wake = wake));
        if (signal.aborted) return;
      }
      const all = new Blob(this.#parts);
      const { size } = all;
      this.#parts = [all];
      isLast = this.#isComplete;
      const piece = { bytes: all.slice(Math.max(0, drawn)), charset, isLast };
      const reply = await this.#client.ask(piece, TIME_LIMIT_MS);
      if (!reply) return;
      if ('failure' in reply) throw new Error(reply.failure);
      show({ size, bytes: async () => all, sheets: reply.answer });
      drawn = size;
      if (!isLast) await new Promise((rested) => setTimeout(rested, restMs(size)));
      if (signal.aborted) return;
    }
    this.#client.stop();
  }
}
