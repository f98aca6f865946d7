import { failureMessage } from '../failure-message';
import type { Arrangement, Table } from './table';

export interface Arranged extends Arrangement {
  rows: Uint32Array;
}

interface State {
  /** What the controls say. The rows follow once the worker has answered. */
  wanted: Arrangement;
  shown: Arranged;
  isBusy: boolean;
  failure?: string;
}

let made = 0;

/** A table's sorting and filter. They are kept outside React, to outlast a look at the source. */
export class Arranger {
  readonly id = made++;
  readonly #listeners = new Set<() => void>();
  #state: State;

  constructor(
    readonly table: Table,
    rows: Uint32Array,
    private readonly arrange: (wanted: Arrangement) => Promise<Uint32Array>,
  ) {
    const wanted = { hasHeader: table.hasHeader, filter: '', sort: null };
    this.#state = { wanted, shown: { ...wanted, rows }, isBusy: false };
  }

  readonly read = () => this.#state;

  readonly subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  change(change: Partial<Arrangement>): void {
    const { wanted, isBusy } = this.#state;
    this.#set({ wanted: { ...wanted, ...change }, isBusy: true, failure: undefined });
    if (!isBusy) void this.#catchUp();
  }

  /** Ascending, then descending, then as in the file. */
  sortBy(column: number): void {
    const { sort } = this.#state.wanted;
    const isSame = sort?.column === column;
    this.change({ sort: isSame && sort.isDescending ? null : { column, isDescending: isSame } });
  }

  /** One question at a time, since a second would end the worker, and it would parse again. */
  async #catchUp(): Promise<void> {
    try {
      while (this.#state.isBusy) {
        const { wanted } = this.#state;
        const rows = await this.arrange(wanted);
        this.#set({ shown: { ...wanted, rows }, isBusy: wanted !== this.#state.wanted });
      }
    } catch (error) {
      const { hasHeader, filter, sort } = this.#state.shown;
      const failure = failureMessage(error);
      this.#set({ wanted: { hasHeader, filter, sort }, isBusy: false, failure });
    }
  }

  #set(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
