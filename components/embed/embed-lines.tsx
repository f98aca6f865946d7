import type { ReactNode } from 'react';
import { terminalCodesIn } from '@/lib/shared/languages/terminal-codes';
import { drawPieces } from '../viewer/lines/draw-pieces';
import { makeSheet } from '../viewer/text/line-views';
import { isContinued, lineOfRow, rowCount, rowStart, rowText } from '../viewer/text/rows';
import { isFenced, readSource, type Sheet } from '../viewer/text/sheet';
import { firstView, mayHideCode, richViewOf } from '../viewer/views';

/** A few of a terminal's codes can make many rows. */
const MOST_ROWS = 1000;
/** The server's time goes by the piece, and each character of a text can be one. */
const MOST_PIECES = 5000;

/** A log is played as in the viewer. Anything else shows as its source, whose lines a link names. */
export function sheetOf(text: string, leadIn: string, language: string): Sheet {
  const codes = terminalCodesIn(leadIn + text);
  const source = readSource(text, codes);
  const view = firstView(richViewOf(language, false, codes), language, text, codes);
  // An embed has no switch to the source, so it must not hide a part of a script.
  const mayBeScript = mayHideCode(language, { ...source, text: leadIn + text });
  return view === 'terminal' && !mayBeScript ? makeSheet(text, view) : source;
}

/** The line of the source that a row shows, counting from 1. */
function sourceLine(sheet: Sheet, row: number): number | null {
  if (isContinued(sheet, row)) return null;
  const line = lineOfRow(sheet, row);
  return sheet.shownLines ? sheet.shownLines.lastIndexOf(line) + 1 || null : line;
}

/** As many rows as an embed shows, which may be fewer than the sheet has. */
export function drawRows(sheet: Sheet, from: number, isProse?: boolean): ReactNode[] {
  const rows: ReactNode[] = [];
  const most = Math.min(rowCount(sheet), MOST_ROWS);
  for (let row = 0, drawn = 0; row < most && drawn < MOST_PIECES; row++) {
    const [text, line] = [rowText(sheet, row), sourceLine(sheet, row)];
    const isWhole = !isContinued(sheet, row) && !isContinued(sheet, row + 1);
    const offset = rowStart(sheet, row);
    const isCode = isProse && isFenced(sheet, offset);
    const pieces = drawPieces({
      text,
      offset,
      runs: sheet.runs,
      canSetStyle: true,
      isProse: isProse && !isCode,
    });
    drawn += pieces.length;
    rows.push(
      <div key={row} className={isCode ? 'row fenced' : 'row'}>
        <span aria-hidden className="gutter cursor-auto!" data-line={line && from + line - 1} />
        <code data-piece={isWhole ? undefined : ''}>
          {pieces}
          {text === '' && <br />}
        </code>
      </div>,
    );
  }
  return rows;
}
