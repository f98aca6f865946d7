export const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MS = 100;

/** Progress on a terminal, for work whose total is not known: counting a large table takes long. */
export function statusLine() {
  let drawnAt = -Infinity;
  const draw = (text: string) => process.stderr.isTTY && process.stderr.write(CLEAR_LINE + text);
  return {
    show(text: string): void {
      if (performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      draw(text);
    },
    clear: () => void draw(''),
  };
}
