import { memo, type MouseEvent, type ReactNode, useState } from 'react';
import { diffRowAt } from '../text/diff-rows';
import { isContinued, lineOfRow, rowStart, rowText } from '../text/rows';
import { isFenced, type Sheet } from '../text/sheet';
import { type Decorated, drawPieces } from './draw-pieces';

/** What a log adds to a row. None of it is text, which a selection would take for the paste's. */
export interface RowExtras {
  className?: string;
  control?: ReactNode;
  /** Shown after the row's text. */
  note?: string;
  onClick?(event: MouseEvent): void;
}

interface RowProps
  extends
    RowExtras,
    Pick<Decorated, 'tokens' | 'matches' | 'current' | 'canSetStyle' | 'linking' | 'isProse'> {
  sheet: Sheet;
  row: number;
  isChosen: boolean;
  /** The filter has left out the rows just before it. */
  followsGap: boolean;
  /** Out of view, and in the page only because the selection starts or ends in it. */
  isParked: boolean;
  holdsSelection: boolean;
}

export const Row = memo(function Row(props: RowProps) {
  const { sheet, row, isChosen, followsGap, isParked } = props;
  // New colours or links replace a row's text nodes, and would take the end of a selection with them.
  const [tokens, setTokens] = useState(props.tokens);
  if (tokens !== props.tokens && !props.holdsSelection) setTokens(props.tokens);

  const [linking, setLinking] = useState(props.linking);
  if (linking !== props.linking && !props.holdsSelection) setLinking(props.linking);

  const line = isContinued(sheet, row) ? undefined : lineOfRow(sheet, row);
  const diff = sheet.diff && diffRowAt(sheet.diff, row);
  const text = rowText(sheet, row);
  const offset = rowStart(sheet, row);
  const isCode = props.isProse && isFenced(sheet, offset);
  const marks = { runs: sheet.runs, links: linking?.linksOfRow(sheet, row), linking, tokens };
  const classes = [
    diff?.kind,
    isChosen && 'chosen',
    followsGap && 'gap',
    isParked && 'parked',
    isCode && 'fenced',
  ];
  return (
    <div
      id={line ? `L${line}` : undefined}
      data-row={row}
      className={['row', props.className, ...classes].filter(Boolean).join(' ')}
    >
      <span
        aria-hidden
        className="gutter"
        data-line={line}
        data-before={diff?.before || undefined}
        data-after={diff?.after || undefined}
      />
      {props.control}
      <code data-note={props.note} onClick={props.onClick}>
        {drawPieces({ ...props, text, offset, ...marks, isProse: props.isProse && !isCode })}
        {text === '' && <br />}
      </code>
    </div>
  );
});
