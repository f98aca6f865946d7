import { terminalCodesIn } from '@/lib/shared/languages/terminal-codes';
import { drawPieces } from '../viewer/lines/draw-pieces';
import { makeSheet } from '../viewer/text/line-views';
import { isContinued, lineOfRow, rowCount, rowStart, rowText } from '../viewer/text/rows';
import { readSource, type Sheet } from '../viewer/text/sheet';
import { firstView, mayHideCode, richViewOf } from '../viewer/views';

/** A few of a terminal's codes can make many rows. */
export const MOST_ROWS = 1000;

/** A log is played as in the viewer. Anything else shows as its source, whose lines a link names. */
export function sheetOf(text: string, leadIn: string, language: string): Sheet {
  const codes = terminalCodesIn(leadIn + text);
  const source = readSource(text, codes);
  const view = firstView(richViewOf(language, false, codes), language, text, codes);
  // An embed has no switch to the source, so it must not hide a part of a script.
  return view === 'terminal' && !mayHideCode(language, source) ? makeSheet(text, view) : source;
}

/** The line of the source that a row shows, counting from 1. */
function sourceLine(sheet: Sheet, row: number): number | null {
  if (isContinued(sheet, row)) return null;
  const line = lineOfRow(sheet, row);
  return sheet.shownLines ? sheet.shownLines.lastIndexOf(line) + 1 || null : line;
}

export function EmbedLines({
  sheet,
  from,
  isProse,
}: {
  sheet: Sheet;
  from: number;
  isProse?: boolean;
}) {
  return Array.from({ length: Math.min(rowCount(sheet), MOST_ROWS) }, (_, row) => {
    const [text, line] = [rowText(sheet, row), sourceLine(sheet, row)];
    const isWhole = !isContinued(sheet, row) && !isContinued(sheet, row + 1);
    return (
      <div key={row} className="row">
        <span aria-hidden className="gutter cursor-auto!" data-line={line && from + line - 1} />
        <code data-piece={isWhole ? undefined : ''}>
          {drawPieces({
            text,
            offset: rowStart(sheet, row),
            runs: sheet.runs,
            canSetStyle: true,
            isProse,
          })}
          {text === '' && <br />}
        </code>
      </div>
    );
  });
}
