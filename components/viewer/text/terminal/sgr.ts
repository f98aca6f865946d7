// Select Graphic Rendition: the `ESC [ … m` codes that colour a terminal's text.
import { BOLD, DIM, INVERSE, ITALIC, PLAIN, RGB, STRUCK, type Style, UNDERLINE } from '../styles';

const TURNS_ON: Record<number, number> = {
  1: BOLD,
  2: DIM,
  3: ITALIC,
  4: UNDERLINE,
  7: INVERSE,
  9: STRUCK,
};
const TURNS_OFF: Record<number, number> = {
  22: BOLD | DIM,
  23: ITALIC,
  24: UNDERLINE,
  27: INVERSE,
  29: STRUCK,
};

function rgb([red = 0, green = 0, blue = 0]: number[]): number {
  return RGB | ((red & 255) << 16) | ((green & 255) << 8) | (blue & 255);
}

/** xterm's 256: the terminal's own 16, a 6×6×6 cube, then greys. */
function indexed(index: number): number {
  if (index < 16) return index + 1;
  if (index >= 232) return rgb(Array<number>(3).fill(8 + (index - 232) * 10));
  const steps = [36, 6, 1].map((place) => Math.floor((index - 16) / place) % 6);
  return rgb(steps.map((step) => step && 55 + step * 40));
}

export function applySgr(before: Style, parameters: string): Style {
  let { flags, ink, paper } = before;
  const groups = parameters.split(';');
  for (let at = 0; at < groups.length;) {
    const [code = 0, ...own] = (groups[at++] ?? '').split(':').map(Number);
    const take = (count: number) => groups.slice(at, (at += count)).map(Number);

    if (code === 38 || code === 48 || code === 58) {
      // A colour's parts follow either after colons, in this group, or as groups of their own.
      const [mode] = own.length > 0 ? own : take(1);
      const count = mode === 2 ? 3 : 1;
      const parts = own.length > 0 ? own.slice(-count) : take(count);
      const colour = mode === 2 ? rgb(parts) : indexed((parts[0] ?? 0) & 255);
      if (code === 38) ink = colour;
      if (code === 48) paper = colour;
    } else if (code === 0) ({ flags, ink, paper } = PLAIN);
    else if (code === 39) ink = 0;
    else if (code === 49) paper = 0;
    else if (code >= 30 && code <= 37) ink = indexed(code - 30);
    else if (code >= 40 && code <= 47) paper = indexed(code - 40);
    else if (code >= 90 && code <= 97) ink = indexed(code - 82);
    else if (code >= 100 && code <= 107) paper = indexed(code - 92);
    else if (code === 4 && own[0] === 0) flags &= ~UNDERLINE;
    else flags = (flags | (TURNS_ON[code] ?? 0)) & ~(TURNS_OFF[code] ?? 0);
  }
  return { flags, ink, paper };
}
