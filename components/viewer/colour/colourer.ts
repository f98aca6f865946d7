import { isContinued, rowCount, type Rows, rowText } from '../text/rows';
import { startWorker } from '../workers/start';
import { WorkerClient } from '../../browser/worker-client';
import type { Tokens } from './token-kinds';
import type { Block } from './tokenize';

const BLOCK_ROWS = 50;
/** Up to this many blocks are read just to reach the wanted one in the right state. */
const LONGEST_RUN_UP = 40;
/** Within this many blocks of the start, a text is coloured before anyone scrolls or prints. */
const EAGER_BLOCKS = 20;
const MOST_BLOCKS_KEPT = 400;
/** The first block waits for the worker and its grammar to download. */
const [FIRST_BLOCK_MS, LATER_BLOCK_MS] = [30_000, 10_000];

interface Coloured {
  tokens: Tokens[];
  /** The rows that it had: a preview's last block grows when the rest of the text arrives. */
  text: string;
}

/** Colours the rows in view, a block at a time, so its cost does not grow with the text. */
export class Colourer {
  readonly #client = new WorkerClient<Block, Tokens[]>(() => startWorker('colour'));
  readonly #blocks = new Map<number, Coloured>();
  readonly #listeners = new Set<() => void>();
  #rows: Rows | null = null;
  #wanted: number[] = [];
  #working = false;
  #version = 0;
  /** Why it gave up, if it did. */
  failure: string | null = null;

  constructor(private readonly language: string) {}

  readonly getVersion = () => this.#version;

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.#client.stop();
    };
  };

  tokensOf(row: number): Tokens | undefined {
    return this.#blocks.get(Math.floor(row / BLOCK_ROWS))?.tokens[row % BLOCK_ROWS];
  }

  want(rows: Rows, drawn: number[]): void {
    if (rows !== this.#rows) {
      this.#rows = rows;
      for (const [index, { text }] of this.#blocks) {
        if (this.#linesOf(rows, index).join('\n') !== text) this.#blocks.delete(index);
      }
    }
    this.#wanted = [...new Set(drawn.map((row) => Math.floor(row / BLOCK_ROWS)))];
    if (!this.#working && this.failure === null) void this.#work();
  }

  /** The pieces of a very long line stay plain: a grammar can take minutes over such a line. */
  #linesOf(rows: Rows, index: number): string[] {
    const first = index * BLOCK_ROWS;
    return Array.from({ length: Math.min(BLOCK_ROWS, rowCount(rows) - first) }, (_, n) =>
      isContinued(rows, first + n) || isContinued(rows, first + n + 1)
        ? ''
        : rowText(rows, first + n).replaceAll('\r', ' '),
    );
  }

  #nextBlock(rows: Rows): number | undefined {
    const eager = Math.min(EAGER_BLOCKS, Math.ceil(rowCount(rows) / BLOCK_ROWS));
    const queue = [...this.#wanted, ...Array(eager).keys()];
    const wanted = queue.find((index) => !this.#blocks.has(index));
    if (wanted === undefined) return undefined;
    let from = wanted;
    while (from > 0 && !this.#blocks.has(from - 1) && wanted - from < LONGEST_RUN_UP) from--;
    // Far into a long text, a quick answer is worth more than one that is surely right.
    return wanted < LONGEST_RUN_UP || wanted - from <= 2 ? from : wanted;
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (let index; this.#rows && (index = this.#nextBlock(this.#rows)) !== undefined;) {
      const lines = this.#linesOf(this.#rows, index);
      const limit = this.#client.isWarm ? LATER_BLOCK_MS : FIRST_BLOCK_MS;
      const reply = await this.#client.ask({ language: this.language, index, lines }, limit);
      if (this.#listeners.size === 0) break;
      if (reply === null) continue;
      if ('failure' in reply) {
        this.failure = reply.failure;
        this.#changed();
        break;
      }
      const text = lines.join('\n');
      if (text === this.#linesOf(this.#rows, index).join('\n')) {
        this.#keep(index, { tokens: reply.answer, text });
      }
    }
    this.#working = false;
  }

  #keep(index: number, block: Coloured): void {
    this.#blocks.set(index, block);
    if (this.#blocks.size > MOST_BLOCKS_KEPT) {
      const idle = [...this.#blocks.keys()].find(
        (old) => old >= LONGEST_RUN_UP && !this.#wanted.includes(old),
      );
      if (idle !== undefined) this.#blocks.delete(idle);
    }
    if (this.#wanted.includes(index)) this.#changed();
  }

  #changed(): void {
    this.#version++;
    for (const listener of this.#listeners) listener();
  }
}
