// The markers with which GitHub Actions and GitLab CI fold parts of a log.
import { GITHUB_MARKER, GITLAB_MARKER } from '@/lib/shared/languages/terminal-codes';

export interface Marker {
  starts: boolean;
  /** GitLab ends a section by its name. GitHub's groups have none. */
  name: string;
  isCollapsed: boolean;
}

/** A group that would be deeper takes the place of the deepest. */
const DEEPEST = 32;

const GITLAB_AT_END = new RegExp(`(?:^\\d{4}-\\S+Z \\w{3}[ +])?${GITLAB_MARKER.source}$`);

/** GitLab's marker comes just before a carriage return. `length` is how much of the text it takes. */
export function gitlabMarkerAtEnd(text: string): { marker: Marker; length: number } | null {
  const found = text.includes('section_') && GITLAB_AT_END.exec(text);
  if (!found) return null;
  const [whole, kind, name = '', options = ''] = found;
  const isCollapsed = /\bcollapsed=true\b/.test(options);
  return { marker: { starts: kind === 'start', name, isCollapsed }, length: whole.length };
}

/** GitHub's marker starts a line, or follows its timestamp. It lies between `from` and `to`. */
export function githubMarkerIn(line: string): { marker: Marker; from: number; to: number } | null {
  const found = line.includes('group') && GITHUB_MARKER.exec(line);
  if (!found || found.index > 0) return null;
  const [whole, word = ''] = found;
  const marker = { starts: !word.includes('end'), name: '', isCollapsed: true };
  return { marker, from: whole.length - word.length, to: whole.length };
}

/** Pairs markers up. Lines count from 0. */
export class Groups {
  constructor(
    private readonly numbers: number[] = [],
    private readonly open: (Marker & { at: number })[] = [],
  ) {}

  copy(): Groups {
    return new Groups([...this.numbers], [...this.open]);
  }

  /** `line` is the title of a group that starts, or the first line after one that ends. */
  add(marker: Marker, line: number): void {
    const { open, numbers } = this;
    const depth = marker.starts ? DEEPEST - 1 : open.findLastIndex((it) => it.name === marker.name);
    for (const { at, isCollapsed } of depth < 0 ? [] : open.splice(depth)) {
      numbers[at + 1] = line;
      numbers[at + 2] = Number(isCollapsed);
    }
    if (!marker.starts) return;
    open.push({ ...marker, at: numbers.length });
    numbers.push(line, Infinity, 0);
  }

  /** As `Sheet.groups`. `rowOf` gives a line's first row, or for Infinity the number of rows. */
  toArray(rowOf: (line: number) => number): Uint32Array | undefined {
    if (this.numbers.length === 0) return undefined;
    return Uint32Array.from(this.numbers, (value, at) => (at % 3 === 2 ? value : rowOf(value)));
  }
}
