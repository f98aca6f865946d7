export type Severity = 'error' | 'warning';

/** What one line of a log says by itself. */
export interface Verdict {
  /** A calm line is known to be no problem, whatever it mentions. */
  severity: Severity | 'calm';
  /**
   * - `bare`: only a word such as `Warning:`, which prose has too.
   * - `echo`: sums up a failure, so it counts only if no error comes shortly before it.
   * - `report`: starts the details of a failed test.
   * - `mention`: names a failed test, and counts only if its runner prints no details.
   * - `thrown`: starts a stack trace, which may belong to the message before it.
   * - `uncaught`: the same, and an error even after a warning.
   * - `unproven`: is `thrown` only if frames follow.
   */
  role?: 'bare' | 'echo' | 'report' | 'mention' | 'thrown' | 'uncaught' | 'unproven';
  runner?: string;
  /** Lines in a row that have the same run are one message. */
  run?: string;
  /** It starts a new message even so, unless the run is an echo's. */
  opensRun?: boolean;
}

export const CALM: Verdict = { severity: 'calm' };

const words = (list: string, severity: Verdict['severity']) =>
  list.split(' ').map((word) => [word, severity] as const);

const LEVELS = new Map([
  ...words('error err erro eror fatal fata ftl critical crit crt severe panic dpanic', 'error'),
  ...words('emerg emergency alert', 'error'),
  ...words('warning warn wrn', 'warning'),
  ...words('info inf information notice note log debug dbg debu dbug trace trc trce', 'calm'),
  ...words('verbose vrb fine finer finest success', 'calm'),
]);

export const severityOf = (level: string) => LEVELS.get(level.toLowerCase());

/** As in glog, logcat and MongoDB. */
export function severityOfLetter(letter: string): Verdict['severity'] {
  if (letter === 'W') return 'warning';
  return letter === 'E' || letter === 'F' ? 'error' : 'calm';
}
