// What compilers, build tools and test runners print. The first pattern that matches decides.
import { CALM, type Verdict } from './verdict';

const ERROR: Verdict = { severity: 'error' };
const WARNING: Verdict = { severity: 'warning' };
const ECHO: Verdict = { severity: 'error', role: 'echo' };
const report = (runner: string): Verdict => ({ severity: 'error', role: 'report', runner });
const mention = (runner: string): Verdict => ({ severity: 'error', role: 'mention', runner });

type Rule = [RegExp, Verdict];

/** One layout for errors and for warnings, whose word goes where the pattern has `LEVEL`. */
function both({ source, flags }: RegExp, role?: Verdict['role']): Rule[] {
  const withWord = (word: string) => new RegExp(source.replaceAll('LEVEL', word), flags);
  return [
    [withWord('(?:fatal error|error|fatal)'), { ...ERROR, role }],
    [withWord('warning'), { ...WARNING, role }],
  ];
}

const TESTS: Rule[] = [
  [/^\s*(?:[✓✔√○↓] |ok \d|PASS(?:ED)?\b|--- (?:PASS|SKIP)|=== (?:RUN|CONT|PAUSE)|# Subtest)/, CALM],
  [/ (?:PASSED|SKIPPED|XFAIL)(?: +\[ *\d+%\])?$| \.\.\. ok$/, CALM],
  [/^\s*not ok\b.*# (?:TODO|SKIP)/i, CALM],
  [/^\s*not ok(?: \d| -|$)/, report('tap')],
  [/^\s*--- FAIL: /, report('go')],
  [/^\S+::\S.* (?:FAILED|ERROR)(?: +\[ *\d+%\])?$|^(?:FAILED|ERROR) \S+\.py\b/, mention('pytest')],
  [/^(?:FAIL|ERROR): \w+ \([\w.]+\)/, report('unittest')],
  [/ \.\.\. (?:FAIL|ERROR)$/, mention('unittest')],
  [/^---- \S.* stdout ----$/, report('cargo')],
  [/^test \S.* \.\.\. FAILED$/, mention('cargo')],
  [/^ {2}● (?!Console$)|^ ?FAIL {2}\S.* (?:>|\[) |^\s*✖ .*\([\d.]+m?s\)$/, report('named')],
  [/^\s+[✕×✘] |^ ?FAIL +\S+\.[cm]?[jt]sx?\b|^rspec \.\/\S+ # /, mention('named')],
  // Gradle, dotnet test and GoogleTest.
  [
    /^(?=.* FAILED$)\S.* > |^\s+Failed \S+ \[[\d<].*s\]$|^\[ {2}FAILED {2}\] .* ms\)$/,
    report('other'),
  ],
];

const ECHOES: Rule[] = [
  [/^g?make(?:\[\d+\])?: \*\*\* Waiting for|^g?make.*\(ignored\)$/, CALM],
  [/^warning: .* generated \d+ warnings?|^warning: (?:\d+ warnings? emitted|build failed)/, CALM],
  [/^g?make(?:\[\d+\])?: \*\*\* \[|^ninja: build stopped|^collect2: error/, ECHO],
  [/^error: (?:aborting due to|could not compile|test failed)|^test result: FAILED/, ECHO],
  [/^FAIL(?:$|\t| {2,}\S)|^FAILED \(|^=+ .*\b[1-9]\d* (?:failed|errors?)\b.* =+$/, ECHO],
  [/^> Task \S+ FAILED$|^FAILURE: Build |^BUILD FAILED|^Build FAILED/, ECHO],
  [/^\s*ELIFECYCLE |^error Command failed|^\[ERROR\] (?:COMPILATION ERROR|Tests run:)/, ECHO],
];

const BUILDS: Rule[] = [
  ...both(/^(?:##\[LEVEL\]|::LEVEL(?: [^:]*)?::|##vso\[task\.logissue type=LEVEL)/),
  [/^npm (?:error|ERR!)(?: |$)/, { ...ERROR, run: 'npm' }],
  [/^npm warn deprecated /i, WARNING],
  [/^npm warn(?: |$)/i, { ...WARNING, run: 'npm' }],
  // A place and then the word: gcc, clang, javac, tsc, MSBuild, mypy, Ruby and many more.
  ...both(/^\s*(?:\w:)?[^\s:(][^:(]*(?:(?::\d+){1,2}:?|\([\d,]+\) ?:) (?:- )?LEVEL(?: \w+)?[:[]/),
  ...both(/^\s*(?:(?:\w:)?[^\s:][^:]*: ?)?LEVEL [A-Z]+\d+ ?:/),
  ...both(/^(?:[\w./+-]+: ){1,2}LEVEL(?::| processing| while)/),
  ...both(/^LEVEL\[[\w:-]+\]: |^\s+\d+:\d+ +LEVEL {2}/),
  ...both(/^CMake (?:Deprecation )?LEVEL\b|^(?:PHP )LEVEL: |^LEVEL: .* on line \d+$/i),
  [
    /^(?:PHP )?Parse error: |^\s*ERR_PNPM_\w+ |^[✘X] \[ERROR\] |^FAILED: \S|^Failed to compile/,
    ERROR,
  ],
  [
    /^PHP (?:Deprecated|Notice): |^\S+:\d+: \w*Warning: |^\(node:\d+\) (?:\[\w+\] )?\w*Warning: /,
    WARNING,
  ],
  [/^[^\s:]+\.go:\d+:\d+: |^\S+: (?:undefined reference to|multiple definition of) /, ERROR],
  [/^g?make(?:\[\d+\])?: \*\*\* |^\S+:\d+: \*\*\* |^e: \S+\.kts?\b|^E: [A-Z]/, ERROR],
  [/^w: \S+\.kts?\b|^W: [A-Z]/, WARNING],
  [/^\S+: .*: (?:command )?not found$|^(?:\S+: .*)?Segmentation fault\b|\]: segfault at /, ERROR],
  [/^Failed to start .*\.$|^Out of memory: Kill|^\S+\.service: Failed with result/, ERROR],
];

const RULES = [...TESTS, ...ECHOES, ...BUILDS];
const BARE = [
  ...both(/^LEVEL: (?!(?:0|none|null|nil|<nil>|false)$)\S/i, 'bare'),
  // Yarn.
  ...both(/^LEVEL (?:["A-Z]|\S+@)/, 'bare'),
];

/** Few lines match any rule, and one search is quicker than one for each. */
function firstOf(rules: Rule[]) {
  const anyRule = new RegExp(rules.map(([{ source }]) => source).join('|'), 'i');
  return (text: string) =>
    anyRule.test(text) ? (rules.find(([pattern]) => pattern.test(text))?.[1] ?? null) : null;
}

export const toolVerdict = firstOf(RULES);
export const bareVerdict = firstOf(BARE);

/** RSpec, Mocha, Playwright, JUnit and PHPUnit number their failures, as any list may be. */
export const NUMBERED = /^\s*\d+\) \S/;
export const FAILURE_DETAIL =
  /^\s*(?:Failure\/Error:|[\w.$]*(?:Error|Exception|Failure)\b(?: \[\w+\])?(?::|$)|Failed asserting|Test timeout of)/;
export const NUMBERED_REPORT = report('named');

/** Between these two, pytest gives each failure a title, and all else is its details. */
export const PYTEST_FAILURES = /^=+ (?:FAILURES|ERRORS) =+$/;
export const PYTEST_SECTION = /^=+ .* =+$/;
export const PYTEST_TITLE = /^_+ (?!_ )\S.* _+$/;
export const PYTEST_REPORT = report('pytest');

/** Jest, Node and MSBuild go on to say again what they have said. */
export const REPEATS =
  /^(?:Summary of all failing tests|✖ failing tests:|Build (?:FAILED|succeeded)\.)$/;

/** Maven puts its level before every line of a message. */
export const MAVEN = /^\[INFO\] (?:Scanning for projects|-{20}|BUILD FAILURE)/;
const MAVEN_STARTS = /^\[\w+\] (?:\S+:\[\d+,\d+\] |.*<<< (?:FAILURE|ERROR)!$)/;
const MAVEN_SUMS_UP = /^\[ERROR\] (?:Failed to execute goal|Failures:|Errors:)/;

export function mavenVerdict(text: string): Verdict | null {
  const level = /^\[(ERROR|WARNING)\]/.exec(text)?.[1];
  if (!level) return null;
  if (MAVEN_SUMS_UP.test(text)) return { ...ECHO, run: 'maven', opensRun: true };
  const verdict = { ...(level === 'ERROR' ? ERROR : WARNING), run: 'maven' };
  return { ...verdict, opensRun: MAVEN_STARTS.test(text) };
}
