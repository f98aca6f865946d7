// The lines of a stack trace, in Python, Java, Node, Go, Rust, .NET, Ruby and PHP.
import type { Verdict } from './verdict';

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));

export const FRAME = anyOf(
  // Java and .NET, also where a logger puts its header before each line.
  /(?:^|[:\]|] )\s*at [\w$@/`<>+-]+\.[^\s(]+\([^()]*\)(?: in .*| ~?\[.*\])?$/,
  /^\s+(?:at|❯) (?:.* \(?)?(?:\S+:\d+:\d+|<anonymous>|native|index \d+)\)?(?: \{)?$/,
  /^\s+File ".*", line \d+/,
  /^\s+\S+\.(?:go|s):\d+(?: \+0x[\da-f]+.*)?$/,
  /^\s*(?:from |# )?[^\s:]+:\d+:in [`'][^']*'$/,
  /^#\d+ (?:\S+\(\d+\): |\{main\}|\[internal function\])/,
);

/** These mean something only within a trace. */
export const WITHIN_TRACE = anyOf(
  /(?:^|[:\]|] )\s*(?:Caused by|Suppressed|\[cause\]):/,
  /(?:^|\s)\.\.\. \d+ (?:more|common frames omitted|lines matching)/,
  /^\s*(?:---> |--- End of )/,
  /^(?:goroutine \d+ .*\]:$|created by |\[signal )/,
  /^(?:stack backtrace:|(?:PHP )?Stack trace:|PHP +\d+\. |\s+thrown in |Next [\w\\]+: )/,
  /^\s+\d+: +(?:0x[\da-f]+ - )?[\w<]\S*::/,
);

export const PYTHON_TRACE =
  /(?:^\s*(?:\+ Exception Group )?|[:\]] )Traceback \(most recent call last\):$/;
export const PYTHON_CHAIN =
  /^\s*(?:During handling of the above|The above exception was the direct)/;
/** A trace that starts at the top of the program was caught by nothing. */
export const PYTHON_TOP = /, in (?:<module>|_run_module_as_main)$/;

const UNCAUGHT = anyOf(
  /^(?:Exception in thread |Unhandled [Ee]xception[.:] |Uncaught \w*(?:Error|Exception))/,
  /^(?:panic: |thread '.*' (?:\(\d+\) )?(?:panicked at|has overflowed))/,
  /^[^\s:]+:\d+:in [`'].*': /,
);
const EXCEPTION =
  /^(\s*)(?:[\w$]+(?:\.|::|\\))*(\w*(?:Error|Exception)|Throwable)(?: \[\w+\]| \([^()]*\))?(: |:?$)/;

export function thrownVerdict(text: string): Verdict | null {
  if (UNCAUGHT.test(text)) return { severity: 'error', role: 'uncaught' };
  const [, indent, name, colon] = EXCEPTION.exec(text) ?? [];
  if (name === undefined || /^Error: (?:0|none|null|nil|<nil>|false)$/i.test(text)) return null;
  // Documentation lists exceptions in the same way, indented or with no message.
  const isSure = indent === '' && colon === ': ';
  return { severity: 'error', role: isSure ? 'thrown' : 'unproven' };
}
