// The level that a logger gave a line. The first one decides, so an INFO line can say anything.
import type { LogLine } from './log-line';
import { CALM, severityOf, severityOfLetter, type Verdict } from './verdict';

const JSON_KEYS =
  'level_name levelname level severity log.level lvl loglevel LogLevel Level @level @l'.split(' ');
const JSON_LEVEL = /"(?:level|severity)": ?"?(\w+)/;
/** One member of a record that the viewer has formatted. */
const FORMATTED_LEVEL = /^ {2}"(?:level|levelname|severity)": "?(\w+)"?,?$/;

/** pino and Bunyan count in tens, up to 60. */
function ofName(level: unknown): Verdict {
  const name = String(level);
  if (name === '40') return { severity: 'warning' };
  return { severity: name === '50' || name === '60' ? 'error' : (severityOf(name) ?? 'calm') };
}

function ofRecord(json: string): Verdict {
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(json) as Record<string, unknown>;
  } catch {
    // It was cut, by its writer or for being long.
    return ofName(JSON_LEVEL.exec(json)?.[1]);
  }
  if (typeof record.s === 'string' && 'msg' in record)
    return { severity: severityOfLetter(record.s) };
  const level = JSON_KEYS.map((key) => record[key]).find((value) => value !== undefined);
  // Data has levels too, such as a player's.
  const isLogged = ['msg', 'message', 'time', 'pid', 'err'].some((key) => key in record);
  return typeof level === 'number' && !isLogged ? CALM : ofName(level);
}

const LOGFMT =
  /^(?:[\w.@-]+=(?:"(?:[^"\\]|\\.)*"|[^\s"]*) +)*?(?:level|lvl|severity|at)="?(\w+)"? /;
const GLOG = /^([IWEF])\d{4} \d\d:\d\d:\d\d/;
const LOGCAT =
  /^(?:\d\d-\d\d [\d:.]{12} +(?:\d+ +\d+ )?([VDIWEF])[ /]|([VDIWEF])\/(?=[\w.-]+ *\( *\d+\):))[^:]*:/;
const SYSLOG_PRIORITY = /^<(\d{1,3})>/;
const DOTNET = /^(?:(fail|crit)|(warn)|info|dbug|trce): \S+\[\d+\]/;

const LEVEL_WORD = /(?<=^|[\s[(<|:.])[A-Za-z]{3,11}(?=$|[\s\])>|:[])/g;
const HEADER_CHARACTERS = 140;
const HAS_TIME = /\d\d:\d\d|\d{4}-\d\d|^\d{10}/;
const BRACKETED = /\[[^[\]]*\]|\([^()]*\)/g;
const PLAIN_WORD = /(?<=^|\s)[A-Za-z]{2,}(?=\s|$)/g;
const DATE_WORD = /^(?:[A-Z][a-z]{2}|[A-Z]{2,4})$/;
/** A tally or an assignment, as in `ERROR: 0` and `ERROR = 3`. */
const NO_MESSAGE =
  /^(?: +=(?!>)|\]?:? +(?:0|none|null|nil|<nil>|false)\s*(?:$|[,;|])|: 0 +\w+: \d)/i;

/** Times, threads and loggers' names can come before a level. A sentence or code cannot. */
function isHeader(before: string, hasTime: boolean): boolean {
  const open = before.replace(BRACKETED, ' ');
  if (!hasTime) return /^(?:\*{3})?[\s[<|=>!-]*(?:\[\w*:)?$/.test(open);
  const words = open.match(PLAIN_WORD)?.filter((word) => !DATE_WORD.test(word));
  return !/["']/.test(open) && (words?.length ?? 0) <= 2;
}

/** Capitals stand out by themselves. Any other word needs brackets or a column of its own. */
function standsAsLevel(word: string, before: string, after: string, hasTime: boolean): boolean {
  if (before.endsWith('.')) {
    // Monolog's `app.ERROR:` and syslog's `daemon.err`.
    const isFacility = /(?:^|\s)(?:kern|user|daemon|auth|authpriv|cron|mail|local\d)\.$/.test(
      before,
    );
    return isFacility || (word === word.toUpperCase() && after.startsWith(': '));
  }
  if (word === word.toUpperCase()) return after !== '' || !/[a-z] $/.test(before);
  if (/(?:\[(?:\w*:)?|\| ?|\t) *$/.test(before) && /^ *[\]|\t]/.test(after))
    return after.length > 1;
  if (!hasTime) return false;
  if (before.endsWith('<')) return after.startsWith('>');
  return /^(?:\s*|.*[\d\]Z:-] +)$/.test(before) && /^[:\s]/.test(after);
}

function ofLevelWord({ text, isCarried }: LogLine): Verdict | null {
  LEVEL_WORD.lastIndex = 0;
  for (let found; (found = LEVEL_WORD.exec(text));) {
    const { 0: word, index } = found;
    if (index > HEADER_CHARACTERS) break;
    const severity = severityOf(word);
    if (!severity) continue;
    const [before, after] = [text.slice(0, index), text.slice(index + word.length)];
    const hasTime = isCarried || HAS_TIME.test(before);
    if (!standsAsLevel(word, before, after, hasTime)) continue;
    if (!isHeader(before, hasTime) || NO_MESSAGE.test(after)) return null;
    // After a time these may be the first word of a message, as in `Alert sent` and `error rate is low`.
    const isFirstWord = word !== word.toUpperCase() && /^ [a-z]/.test(after);
    if (isFirstWord && !/^(?:warn|info|debug)$|^Error$/.test(word)) return null;
    const isBare = !hasTime && before.trim() === '';
    return isBare ? { severity, role: 'bare' } : { severity };
  }
  return null;
}

function ofPriority(priority: number): Verdict {
  const level = priority % 8;
  return level > 4 ? CALM : { severity: level === 4 ? 'warning' : 'error' };
}

export function levelOf(line: LogLine): Verdict | null {
  const { text, long } = line;
  if (/^\{ ?"/.test(text)) return ofRecord(long);
  let found;
  if ((found = LOGFMT.exec(text) ?? FORMATTED_LEVEL.exec(text))) return ofName(found[1]);
  if ((found = GLOG.exec(text))) return { severity: severityOfLetter(found[1] ?? '') };
  if ((found = LOGCAT.exec(text)))
    return { severity: severityOfLetter(found[1] ?? found[2] ?? ''), run: found[0] };
  if ((found = SYSLOG_PRIORITY.exec(text))) return ofPriority(Number(found[1]));
  if ((found = DOTNET.exec(text))) return ofName(found[1] ? 'error' : found[2]);
  return ofLevelWord(line);
}
