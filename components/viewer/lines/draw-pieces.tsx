// Whatever is drawn for a row has the same length as the row's text, so that a place in a
// selection is also a place in the text.
import type { CSSProperties, ReactNode } from 'react';
import { hasOrdinaryMarks } from '@/lib/shared/languages/direction';
import { TOKEN_KINDS, type Tokens } from '../colour/token-kinds';
import type { Matches } from '../find/search';
import type { Link } from '../text/links';
import { countUpTo } from '../text/numbers';
import { FLAG_NAMES, INVERSE, RGB, runAt, type Style } from '../text/styles';
import type { Linking } from './use-linking';

/** The rest of a row is left plain, so that no text can ask for more elements than a page can draw. */
const MOST_PIECES = 200;

const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const INVISIBLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\p{Bidi_Control}]/gu;

export const hasInvisible = (text: string) => text.search(INVISIBLE) >= 0;

function standIn(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd';
}

const NAMES: Record<string, string> = { '\0': 'NUL', '\b': 'BS', '\r': 'CR', '\x1b': 'ESC' };

function nameOf(character: string): string {
  const hex = character.charCodeAt(0).toString(16).toUpperCase();
  return NAMES[character] ?? `U+${hex.padStart(4, '0')}`;
}

export interface Decorated {
  text: string;
  /** Where `text` starts in the whole. */
  offset: number;
  /** The direction marks of a right-to-left line are then left to do their work. */
  isProse?: boolean;
  tokens?: Tokens;
  runs?: Uint32Array;
  links?: Link[];
  linking?: Linking;
  /** A log may have thousands of links, so the Tab key stops only at those of the chosen lines. */
  isChosen?: boolean;
  matches?: Matches;
  /** Where the match that the reader is at starts. */
  current?: number;
  /** A style attribute in the server's HTML would break the page's Content-Security-Policy. */
  canSetStyle?: boolean;
}

function applyStyle({ flags, ink, paper }: Style, classes: string[], canSetStyle?: boolean) {
  classes.push(...FLAG_NAMES.filter((_, bit) => flags & (1 << bit)));
  const colours = flags & INVERSE ? { ink: paper, paper: ink } : { ink, paper };
  let style: Record<string, string> | undefined;
  for (const [part, colour] of Object.entries(colours)) {
    if (colour === 0) continue;
    if (colour < RGB) classes.push(part, `${part}-${(colour - 1) % 8}`);
    else if (canSetStyle) {
      classes.push(part);
      style = { ...style, [`--${part}`]: `#${colour.toString(16).slice(1)}` };
    }
  }
  return style as CSSProperties | undefined;
}

export function drawPieces(row: Decorated): ReactNode[] {
  const { text, offset, tokens = [], runs, links = [], linking, matches, current } = row;
  const pieces: ReactNode[] = [];
  /** The pieces so far of the link that is being drawn. */
  let linked: ReactNode[] = [];
  const marked = row.isProse && hasOrdinaryMarks(text) ? CONTROLS : INVISIBLE;
  const nextInvisible = (from: number) => {
    marked.lastIndex = from;
    return marked.exec(text)?.index ?? Infinity;
  };
  let invisible = nextInvisible(0);
  let [token, nextLink, count] = [0, 0, 0];

  for (let at = 0, end; at < text.length; at = end) {
    const classes: string[] = [];
    const isSpent = count++ >= MOST_PIECES;
    let style, link;
    end = text.length;

    if (!isSpent) {
      while ((tokens[token] ?? Infinity) <= at) token += 2;
      const kind = tokens[token + 1];
      if (kind) classes.push(`t-${TOKEN_KINDS[kind]}`);
      const run = runs && runAt(runs, offset + at);
      if (run) style = applyStyle(run.style, classes, row.canSetStyle);
      const limit = invisible === at ? at + 1 : invisible;
      end = Math.min(end, tokens[token] ?? end, (run?.end ?? Infinity) - offset, limit);

      const ahead = links[nextLink];
      if (ahead && ahead.from <= offset + at) link = ahead;
      end = Math.min(end, (link?.to ?? ahead?.from ?? Infinity) - offset);
    }

    let isMatch = false;
    if (matches) {
      let match = countUpTo(matches.ends, offset + at);
      if (isSpent) {
        const isAhead = current !== undefined && current >= (matches.starts[match] ?? Infinity);
        match = isAhead ? countUpTo(matches.ends, current) : -1;
      }
      const start = matches.starts[match] ?? Infinity;
      isMatch = start <= offset + at;
      if (isMatch && start === current) classes.push('current');
      end = Math.min(end, (isMatch ? (matches.ends[match] ?? 0) : start) - offset);
    }

    const part = text.slice(at, end);
    const name = invisible === at && !isSpent ? nameOf(part) : undefined;
    const shown = name ? '\u200b' : invisible < end ? part.replace(marked, standIn) : part;
    if (invisible < end) invisible = nextInvisible(end);
    if (name) classes.push('invisible-mark');

    const Tag = isMatch ? 'mark' : 'span';
    (link ? linked : pieces).push(
      isMatch || classes.length > 0 ? (
        <Tag key={at} className={classes.join(' ') || undefined} style={style} data-name={name}>
          {shown}
        </Tag>
      ) : (
        shown
      ),
    );
    if (
      linking &&
      link &&
      (offset + end === link.to || end === text.length || count === MOST_PIECES)
    ) {
      pieces.push(
        <linking.TextLink key={`link ${nextLink++}`} link={link} isTabStop={row.isChosen}>
          {linked}
        </linking.TextLink>,
      );
      linked = [];
    }
  }
  return pieces;
}
