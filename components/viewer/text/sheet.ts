import { readDiff } from './diff';
import { indexRows, type Rows } from './rows';
import { playTerminal } from './terminal';

/** The views that keep every line of the source at its number. */
export type LineView = 'source' | 'terminal' | 'diff';

/** A text, ready to draw. */
export interface Sheet extends Rows {
  /** It has characters that reorder the text around them. */
  hasBidi: boolean;
  /** Styles that come from the text itself, where it needs no grammar: see `runAt`. */
  runs?: Uint32Array;
  /** See `diffRowAt`. */
  diff?: Uint32Array;
  groups?: Uint32Array;
}

export function makeSheet(source: string, view: LineView): Sheet {
  const hasBidi = /[\u202a-\u202e\u2066-\u2069]/.test(source);
  if (view === 'terminal') {
    const { text, runs } = playTerminal(source);
    return { ...indexRows(text), runs, hasBidi };
  }
  const rows = indexRows(source);
  return { ...rows, ...(view === 'diff' && readDiff(rows)), hasBidi };
}
