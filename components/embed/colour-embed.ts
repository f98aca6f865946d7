import type { Reply } from '../browser/worker-client';
import type { Tokens } from '../viewer/colour/token-kinds';

export interface Colouring {
  workerUrl: string;
  language: string;
  kinds: readonly string[];
  /** The lines before the first row. */
  leadIn: string[];
}

/**
 * An embed's only script. Its source is copied into the page, so it can use nothing from outside
 * itself. Whatever fails here leaves the text as it is.
 */
export function colourEmbed(colouring: Colouring | null): void {
  /** A grammar can take minutes over a line that was made for it. */
  const LONGEST_MS = 30_000;

  for (const piece of document.querySelectorAll<HTMLElement>('[data-style]'))
    piece.style.cssText = piece.dataset.style ?? '';
  // A frame that is sandboxed without its origin may not start a worker.
  if (!colouring || origin === 'null') return;

  const { workerUrl, language, kinds, leadIn } = colouring;
  const rows = [...document.querySelectorAll<HTMLElement>('.row code')];
  const lines = rows.map((row) => ('piece' in row.dataset ? '' : row.textContent));

  function paint(row: HTMLElement, text: string, tokens: Tokens): void {
    const pieces = document.createDocumentFragment();
    for (let at = 0; at < tokens.length; at += 2) {
      const piece = pieces.appendChild(document.createElement('span'));
      piece.className = `t-${kinds[tokens[at + 1] ?? 0]}`;
      piece.textContent = text.slice(tokens[at - 2] ?? 0, tokens[at]);
    }
    // A row that marks a hidden character keeps its marks.
    if (row.childElementCount === 0 && pieces.textContent === row.textContent)
      row.replaceChildren(pieces);
  }

  const worker = new Worker(workerUrl, { type: 'module' });
  setTimeout(() => worker.terminate(), LONGEST_MS);
  worker.onerror = (event) => event.preventDefault();
  worker.onmessage = ({ data }: MessageEvent<Reply<Tokens[]>>) => {
    worker.terminate();
    if (!('answer' in data)) return;
    rows.forEach((row, at) => paint(row, lines[at] ?? '', data.answer[leadIn.length + at] ?? []));
  };
  worker.postMessage({ language, index: 0, lines: [...leadIn, ...lines] });
}
