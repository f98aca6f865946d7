import { formatSize, MIB } from '@/lib/shared/units/size';
import { CLEAR_LINE } from '../status-line';

const SHOWN_FROM_BYTES = MIB;
const WIDTH = 20;

export interface Progress {
  show(sent: number): void;
  clear(): void;
}

/** Null for a small upload, or where there is no terminal to draw on. */
export function progressBar(total: number): Progress | null {
  if (total < SHOWN_FROM_BYTES || !process.stderr.isTTY) return null;
  let shown = -1;
  return {
    show(sent) {
      const percent = Math.floor((100 * sent) / total);
      if (percent === shown) return;
      shown = percent;
      const bar = '#'.repeat(Math.floor((WIDTH * sent) / total)).padEnd(WIDTH, '-');
      process.stderr.write(`${CLEAR_LINE}[${bar}] ${percent}% of ${formatSize(total)}`);
    },
    clear: () => void process.stderr.write(CLEAR_LINE),
  };
}
