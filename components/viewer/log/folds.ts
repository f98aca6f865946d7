import { countUpTo, countWhile } from '../text/numbers';

/** Rows count from 0, and `end` is the row after the last. */
export interface Group {
  title: number;
  end: number;
  startsFolded: boolean;
}

/** What has been folded or unfolded. Groups go by their title's row, which outlasts a text's growing. */
export interface Choices {
  /** For the groups that end within `rows`. Null leaves it to the log. */
  all: boolean | null;
  /** A group that arrives or grows beyond this stays open, since the reader may be watching it. */
  rows: number;
  byTitle: ReadonlyMap<number, boolean>;
}

/** A log's groups, and which of them are folded. A folded one shows only its title. */
export class Folds {
  /** The rows that are in no folded group, or null if that is all of them. */
  readonly rows: Uint32Array | null;
  readonly #count: number;

  /** `groups` is as in `Sheet`. */
  constructor(
    private readonly groups: Uint32Array,
    rowCount: number,
    private readonly errors: Uint32Array,
    readonly choices: Choices,
  ) {
    this.#count = groups.length / 3;
    let shown: Uint32Array | undefined;
    let [length, row] = [0, 0];
    for (let index = 0; index < this.#count; index++) {
      const group = this.#group(index);
      if (group.title < row || !this.isFolded(group)) continue;
      shown ??= new Uint32Array(rowCount);
      while (row <= group.title) shown[length++] = row++;
      row = group.end;
    }
    if (shown) while (row < rowCount) shown[length++] = row++;
    this.rows = shown?.subarray(0, length) ?? null;
  }

  #group(index: number): Group {
    const [at, { groups }] = [index * 3, this];
    return { title: groups[at] ?? 0, end: groups[at + 1] ?? 0, startsFolded: groups[at + 2] === 1 };
  }

  /** The group that a row is the title of, if it has anything to fold. */
  titledAt(row: number): Group | null {
    const index = countWhile(this.#count, (at) => (this.groups[at * 3] ?? 0) < row);
    const group = this.#group(index);
    return group.title === row && group.end > row + 1 ? group : null;
  }

  isFolded({ title, end, startsFolded }: Group): boolean {
    const { all, rows, byTitle } = this.choices;
    if (end <= title + 1) return false;
    return (
      byTitle.get(title) ??
      (end <= rows && (all ?? (startsFolded && !holdsAny(this.errors, title, end))))
    );
  }

  toggling(group: Group): Choices {
    const byTitle = new Map(this.choices.byTitle).set(group.title, !this.isFolded(group));
    return { ...this.choices, byTitle };
  }

  /** The choices under which these rows are on show: the same ones, if they already are. */
  revealing(first: number, last = first): Choices {
    let byTitle: Map<number, boolean> | undefined;
    for (let index = 0; index < this.#count; index++) {
      const group = this.#group(index);
      if (group.title >= last) break;
      if (group.end > first && this.isFolded(group))
        (byTitle ??= new Map(this.choices.byTitle)).set(group.title, false);
    }
    return byTitle ? { ...this.choices, byTitle } : this.choices;
  }
}

export function holdsAny(sorted: Uint32Array, from: number, end: number): boolean {
  return (sorted[countUpTo(sorted, from - 1)] ?? Infinity) < end;
}
