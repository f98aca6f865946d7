// Reads a log from top to bottom, and joins the lines that tell of one problem.
import { NumberList } from '../text/numbers';
import { rowCount, type Rows, rowText } from '../text/rows';
import { levelOf } from './levels';
import { lineAt, type LogLine } from './log-line';
import * as tools from './tools';
import * as traces from './traces';
import { CALM, type Verdict } from './verdict';

export interface Problems {
  /** The row at which each starts. */
  errors: Uint32Array;
  warnings: Uint32Array;
  /** Two numbers for each stack trace: the first row of its message, and the row after its last. */
  traces: Uint32Array;
}

/** How many rows may lie between a message and its frames, or a failed test and its exception. */
const [MESSAGE_ROWS, REPORT_ROWS] = [12, 60];
const ECHO_ROWS = 100;
const DETAIL_ROWS = 6;
const PROSE_SAMPLE_ROWS = 200;

interface Entry extends Verdict {
  row: number;
  end: number;
  hasTrace: boolean;
  /** Its exception has been named, so another one is another problem. */
  hasThrown: boolean;
  /** Prose could have said it. */
  isWeak: boolean;
}

const indentOf = (text: string) => text.length - text.trimStart().length;
const isThrown = ({ role }: Verdict) =>
  role === 'thrown' || role === 'uncaught' || role === 'unproven';

class LogReader {
  readonly entries: Entry[] = [];
  /** The entry that the next lines may belong to. */
  #open: Entry | null = null;
  /** The last line that was not blank. */
  #previous: LogLine | null = null;
  #previousIsCalm = false;
  /** The indent of the Python trace that is being read. */
  #python: number | null = null;
  #isInPytest = false;
  #isMaven = false;
  #isRepeating = false;
  readonly #said = new Set<string>();

  constructor(private readonly rows: Rows) {
    for (let row = 0; row < rowCount(rows);) {
      const line = lineAt(rows, row);
      row = line.end;
      if (line.text === '') continue;
      const isTaken = this.#readPytest(line) || this.#readPython(line) || this.#readFrame(line);
      this.#previousIsCalm = !isTaken && this.#readMessage(line) === 'calm';
      this.#previous = line;
    }
  }

  #start(line: LogLine, verdict: Verdict): Entry {
    const { row, end, text, isCarried } = line;
    const isWeak = !isCarried && (verdict.role === 'bare' || text.startsWith('Error: '));
    // Spelled out, since a spread makes a log of nothing but errors several times slower to read.
    const { severity, role, runner, run } = verdict;
    const hasThrown = isThrown(verdict);
    const entry = { severity, role, runner, run, row, end, hasTrace: false, hasThrown, isWeak };
    // A closing summary repeats failed tests and compilers' numbered errors.
    const saysOnce = role === 'report' || /\b[A-Z]+\d{3,}: /.test(text);
    if (saysOnce) {
      const said = text.trim();
      if (this.#isRepeating && this.#said.has(said)) entry.severity = 'calm';
      this.#said.add(said);
    }
    this.entries.push(entry);
    return (this.#open = entry);
  }

  /** The open entry, if a line here is close enough to belong to it. */
  #near({ row }: LogLine): Entry | null {
    const open = this.#open;
    return open && row - open.end <= (open.role === 'report' ? REPORT_ROWS : MESSAGE_ROWS)
      ? open
      : null;
  }

  /** The open entry, if only blank lines have come since. */
  #adjoining(): Entry | null {
    return this.#open?.end === this.#previous?.end ? this.#open : null;
  }

  #readPytest(line: LogLine): boolean {
    const { text } = line;
    if (text.startsWith('=') && tools.PYTEST_SECTION.test(text)) {
      this.#isInPytest = tools.PYTEST_FAILURES.test(text);
      this.#open = null;
      return this.#isInPytest;
    }
    if (!this.#isInPytest) return false;
    if (tools.PYTEST_TITLE.test(text)) this.#start(line, tools.PYTEST_REPORT).hasTrace = true;
    else if (this.#open) this.#open.end = line.end;
    return true;
  }

  #readPython(line: LogLine): boolean {
    const { text } = line;
    const open = this.#open;
    if (open && this.#python !== null) {
      // The first line that is not indented names the exception, unless the trace was cut short.
      const isLast = indentOf(text) <= this.#python;
      if (isLast) this.#python = null;
      if (isLast && levelOf(line) && !traces.thrownVerdict(text)) return false;
      open.end = line.end;
      return true;
    }
    if (open?.hasTrace && traces.PYTHON_CHAIN.test(text)) {
      Object.assign(open, { end: line.end, hasThrown: false });
      return true;
    }
    if (!text.endsWith('last):') || !traces.PYTHON_TRACE.test(text)) return false;
    const first = lineAt(this.rows, line.end).text;
    // A docstring's example leaves its frames out.
    if (indentOf(text) > 0 && !first.includes('File "')) return false;
    const isUncaught = traces.PYTHON_TOP.test(first);
    const level = levelOf(line);
    const entry = level
      ? this.#start(line, level)
      : this.#throw(line, { severity: 'error', role: isUncaught ? 'uncaught' : 'thrown' });
    entry.hasTrace = entry.hasThrown = true;
    this.#python = indentOf(text);
    return true;
  }

  #readFrame(line: LogLine): boolean {
    const near = this.#near(line);
    const isFrame = traces.FRAME.test(line.text);
    if (!isFrame && !(near && traces.WITHIN_TRACE.test(line.text))) return false;
    const entry = near ?? this.#startAtMessage(line);
    entry.end = line.end;
    entry.hasTrace = entry.hasThrown = true;
    return true;
  }

  /** Frames under a line that no rule knows. A thread dump has those too, and is no error. */
  #startAtMessage(frame: LogLine): Entry {
    const message = this.#previous?.end === frame.row ? this.#previous : frame;
    const isBad =
      message !== frame && !this.#previousIsCalm && /err|exception|fail/i.test(message.text);
    return this.#start(message, isBad ? { severity: 'error' } : CALM);
  }

  /** An exception belongs to the failed test above it, or to the message that logged it. */
  #throw(line: LogLine, verdict: Verdict): Entry {
    const [near, adjoining] = [this.#near(line), this.#adjoining()];
    const isLogged =
      adjoining?.role !== 'echo' && adjoining?.role !== 'mention' && !adjoining?.hasThrown;
    const isOnlyWarned = adjoining?.severity !== 'error' && verdict.role === 'uncaught';
    const owner = near?.role === 'report' ? near : isLogged && !isOnlyWarned && adjoining;
    if (!owner) return this.#start(line, verdict);
    return Object.assign(owner, { end: line.end, hasThrown: true });
  }

  #verdictOf(line: LogLine): Verdict | null {
    const { text } = line;
    if (tools.NUMBERED.test(text) && this.#hasFailureDetail(line)) return tools.NUMBERED_REPORT;
    const level = levelOf(line);
    if (level?.severity === 'calm') return level;
    return (
      tools.toolVerdict(text) ??
      (this.#isMaven ? tools.mavenVerdict(text) : null) ??
      traces.thrownVerdict(text) ??
      level ??
      tools.bareVerdict(text)
    );
  }

  #hasFailureDetail({ end }: LogLine): boolean {
    for (let row = end, read = 0; read < DETAIL_ROWS && row < rowCount(this.rows); read++) {
      const next = lineAt(this.rows, row);
      if (tools.NUMBERED.test(next.text)) return false;
      if (tools.FAILURE_DETAIL.test(next.text)) return true;
      row = next.end;
    }
    return false;
  }

  #readMessage(line: LogLine): Verdict['severity'] | undefined {
    this.#isMaven ||= tools.MAVEN.test(line.text);
    this.#isRepeating ||= tools.REPEATS.test(line.text);
    const verdict = this.#verdictOf(line);
    const adjoining = this.#adjoining();
    if (!verdict) {
      const isPart = line.text === '}' ? adjoining?.hasTrace : indentOf(line.text) > 0;
      if (isPart && adjoining?.end === line.row) adjoining.end = line.end;
    } else if (verdict.severity === 'calm') this.#open = null;
    else if (isThrown(verdict)) this.#throw(line, verdict);
    else if (adjoining && continuesRun(adjoining, verdict)) adjoining.end = line.end;
    else this.#start(line, verdict);
    return verdict?.severity;
  }
}

function continuesRun(entry: Entry, { run, opensRun, severity }: Verdict): boolean {
  const isSame = run !== undefined && run === entry.run && severity === entry.severity;
  return isSame && (!opensRun || entry.role === 'echo');
}

/** Most of its lines are sentences, or parts of them. */
function isProse(rows: Rows): boolean {
  const sample = Array.from({ length: Math.min(rowCount(rows), PROSE_SAMPLE_ROWS) }, (_, row) =>
    lineAt(rows, row).text.trim(),
  );
  const rest = sample.filter((text) => text !== '' && !/^(?:error|warning|fatal)\b/i.test(text));
  const sentences = rest.filter(
    (text) =>
      /^(?:[-*] )?(?:[\p{L}'’"()-]+[,.;:!?]?(?: +|$)){5}|^[\p{L} ,'’]+[,.!?]$/u.test(text) &&
      !/\.\.\.|[/=]/.test(text),
  );
  return sentences.length * 2 > rest.length;
}

/** Code can quote a log too, but then in a string or a comment, which is seldom at the margin. */
function isLikeLog(rows: Rows, { row, severity, role, isWeak, hasTrace }: Entry): boolean {
  const isFirm = hasTrace || (!isWeak && role !== 'bare');
  return severity !== 'calm' && isFirm && /^[^\s*#/]|^\/\w/.test(rowText(rows, row));
}

/** A text that is named as code may be a log all the same, since its language may be a guess. */
export function findProblems(rows: Rows, mayBeCode = false): Problems {
  const { entries } = new LogReader(rows);
  const proven = entries.filter(({ role, hasTrace }) => role !== 'unproven' || hasTrace);
  const isAllWeak = proven.every(({ isWeak, hasTrace }) => isWeak && !hasTrace);
  const reported = new Set(proven.map(({ role, runner }) => role === 'report' && runner));
  const found = { error: new NumberList(), warning: new NumberList(), traces: new NumberList() };
  let lastFailure = -Infinity;

  const isLog = mayBeCode
    ? proven.some((entry) => isLikeLog(rows, entry))
    : !(isAllWeak && isProse(rows));
  for (const entry of isLog ? proven : []) {
    const { row, end, severity, role, runner, hasTrace } = entry;
    if (hasTrace) for (const edge of [row, end]) found.traces.push(edge);
    const isSaid =
      role === 'echo' ? row - lastFailure <= ECHO_ROWS : role === 'mention' && reported.has(runner);
    if (severity === 'error') lastFailure = end;
    if (severity !== 'calm' && !isSaid) found[severity].push(row);
  }
  return {
    errors: found.error.toArray(),
    warnings: found.warning.toArray(),
    traces: found.traces.toArray(),
  };
}
