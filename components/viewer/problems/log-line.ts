import { isContinued, type Rows, rowStart, rowText } from '../text/rows';

/** A line says what it is near its start. Reading no further bounds the time that a pattern takes. */
const READ_CHARACTERS = 400;
/** A JSON record may name its level last, so this many pieces of a long line are read. */
const READ_ROWS = 16;

const ESCAPE = /\x1b\[[0-?]*[ -/]*[@-~]/g;

const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?`;
const STAMP = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?${TIME}`;

/** What CI, containers and syslog put before each line that a program prints. */
const CARRIERS = [
  String.raw`[A-Za-z][\w.-]* +\|(?: |$)`, // Compose
  String.raw`#\d+ \d+\.\d+ `, // BuildKit
  String.raw`\[pod/\S+\] `,
  String.raw`[@\w/-]+:(?:build|test|lint|typecheck|dev): `, // Turborepo
  String.raw`remote: |│ `,
  String.raw`(?:[A-Z][a-z]{2} [ \d]\d ${TIME}|${STAMP}) (?:[a-z][\w.-]* )?(?:[\w./-]+\[[\w.]+\]|kernel): `,
  String.raw`(?:${STAMP}|\[${STAMP}\]|\[ *\d+\.\d+\]) (?:std(?:out|err) [FP] )?`,
  String.raw`\[\d\d-[A-Z][a-z]{2}-\d{4} ${TIME}(?: [\w/]+)?\] `, // PHP
];
// A level in the place of a service's name, as in `ERROR | message`, is no carrier.
const CARRIED = new RegExp(
  String.raw`^\ufeff?(?:(?![A-Z]+ +\||(?:error|warn(?:ing)?|info|debug) +\|)(?:${CARRIERS.join('|')})){0,3}`,
);

export interface LogLine {
  row: number;
  /** The row after its last. */
  end: number;
  /** What the program printed, with its indent. */
  text: string;
  /** The same, cut much later. */
  long: string;
  /** It had a time or a service's name before it. */
  isCarried: boolean;
}

export function lineAt(rows: Rows, row: number): LogLine {
  let end = row + 1;
  while (isContinued(rows, end)) end++;
  const written =
    end === row + 1
      ? rowText(rows, row)
      : rows.text.slice(rowStart(rows, row), rowStart(rows, Math.min(end, row + READ_ROWS)));
  const plain = written.includes('\x1b') ? written.replace(ESCAPE, '') : written;
  const carrier = CARRIED.exec(plain.slice(0, READ_CHARACTERS))?.[0].length ?? 0;
  const long = plain.slice(carrier).trimEnd();
  return { row, end, text: long.slice(0, READ_CHARACTERS), long, isCarried: carrier > 1 };
}
