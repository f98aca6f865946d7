import { expect, test } from 'vitest';
import { indexRows } from '../text/rows';
import { findProblems } from './find-problems';

function found(text: string) {
  const { errors, warnings, traces } = findProblems(indexRows(text));
  return { errors: [...errors], warnings: [...warnings], traces: [...traces] };
}

const each = (lines: string) => lines.trim().split('\n');

test.each(
  each(String.raw`
src/a.c:2:47: error: 'y' undeclared
a.cc:1:10: fatal error: b.h: No such file or directory
clang: error: linker command failed with exit code 1
b.c:(.text+0xa): undefined reference to 'f'
error[E0308]: mismatched types
src/error.ts(1,7): error TS2322: Type 'string' is not assignable
src/a.ts:1:7 - error TS2322: Type 'string' is not assignable
A.java:1: error: incompatible types
./main.go:9:2: undefined: x
C:\Program Files (x86)\a\B.cs(10,5): error CS1002: ; expected [B.csproj]
MSBUILD : error MSB1003: Specify a project file.
make[2]: *** [Makefile:2: all] Error 1
make: *** No rule to make target 'x'.  Stop.
CMake Error at CMakeLists.txt:4 (find_package):
FAILURE: Build failed with an exception.
e: file:///a/Main.kt:3:5 Unresolved reference: x
npm ERR! code ENOENT
  1:8  error    'b' is not defined  no-undef
ERROR in ./src/index.js 3:0
fatal: not a git repository
bash: line 1: yarn: command not found
E: Unable to locate package nope
│ Error: Invalid reference
    --- FAIL: TestSum (0.00s)
not ok 2 - adds
FAILED test_a.py::test_bad - assert 1 == 2
SumTest > adds() FAILED
2026-03-01T12:00:00.1234567Z ##[error]Process completed with exit code 1.
::error file=a.js,line=1::Missing semicolon
2026-03-01 12:00:00,123 - app.db - ERROR - lost
2026-03-01 12:00:00.123 ERROR 1 --- [main] o.s.Boot : lost
12:00:00.123 [pool-1 thread 2] FATAL a.B - lost
2026-03-01 12:00:00.123 | ERROR    | app:run:3 - lost
[12:00:00 ERR] lost
[2026-03-01T12:00:00] production.ERROR: lost
E, [2026-03-01T12:00:00.1 #1] ERROR -- : lost
2026-03-01 12:00:00.123 UTC [12] sam@shop FATAL:  role "sam" does not exist
2026/03/01 12:00:00 [error] 7#7: *1 connect() failed
[Sun Mar 01 12:00:00.1 2026] [core:error] [pid 7] lost
2026-03-01T12:00:00.000Z error: lost
2026-03-01T12:00:00.000Z	error	lost
[Nest] 29  - 03/01/2026, 12:00:00 PM   ERROR [Db] lost
ERROR:root:lost
SEVERE: lost
fail: Shop.Orders[0]
time="2026-03-01T12:00:00Z" level=error msg="lost"
Mar  1 12:00:00 web sshd[12]: error: kex_exchange_identification
<11>Mar  1 12:00:00 web app: lost
E0301 12:00:00.123456       1 reflector.go:138] lost
03-01 12:00:00.123  1234  1234 E Camera  : lost
web-1  | ERROR lost
#8 1.234 error: lost
{"level":50,"time":1,"msg":"lost"}
{"message":"lost","severity":"ERROR"}
{"level":400,"level_name":"ERROR"}
{"level":"fatal","msg":"cut sho
`),
)('an error: %s', (line) => {
  expect(found(line)).toMatchObject({ errors: [0], warnings: [] });
});

test.each(
  each(String.raw`
a.c:2:28: warning: unused variable 'error' [-Wunused-variable]
warning: unused variable: 'a'
B.cs(3,1): warning CS0168: never used
npm warn deprecated left-pad@1.0.0
/a/p.py:4: DeprecationWarning: old
(node:12) [DEP0040] DeprecationWarning: old
##[warning]Node 16 is deprecated
2026-03-01 12:00:00 WARN retrying after ERROR 5
ts=1 lvl=warn msg="level=error"
W0301 12:00:00.123456       1 a.go:1] slow
{"level":40,"msg":"error"}
`),
)('a warning: %s', (line) => {
  expect(found(line)).toMatchObject({ errors: [], warnings: [0] });
});

test.each(
  each(String.raw`
done errors=0 warnings=0
Tests: 0 failed, 12 passed
    0 Error(s)
ERROR: 0
error: none
===== 12 passed, 0 failed in 1s =====
test result: ok. 3 passed; 0 failed
gcc -Wall -Werror -Wno-error=format -c error.c
 create mode 100644 src/error.ts
src/error.ts:12:3
Setting up libgpg-error0:amd64 (1.46-1) ...
   Compiling quick-error v2.0.1
  ✓ throws Error: not found (3 ms)
--- PASS: TestError (0.00s)
test_a.py::test_error[ERROR] PASSED   [ 33%]
not ok 3 - later # TODO
2026-03-01 12:00:00 INFO recovered from ERROR: timeout
[INFO] a.c:1:1: error: quoted
INFO: error: quoted
2026-03-01 12:00:00 setting the log level to ERROR
2026-03-01 12:00:00 error rate is low
level=info msg="level=error"
I0301 12:00:00.123456       1 a.go:1] Error: quoted
{"user":{"level":"error"},"level":"info"}
{"name":"wizard","level":50}
10.0.0.1 - - [01/Mar/2026:12:00:00 +0000] "GET /ERROR HTTP/1.1" 200 1
make: [Makefile:2: clean] Error 1 (ignored)
logger.setLevel(logging.ERROR)
ERROR = 3
 * WARNING: do not edit!
    Traceback (most recent call last):
    error: 'not found',
    ValueError: If the size is negative.
  1) Open the box
`),
)('neither: %s', (line) => {
  expect(found(line)).toEqual({ errors: [], warnings: [], traces: [] });
});

const TRACES = {
  Python: `ERROR:root:failed
Traceback (most recent call last):
  File "p.py", line 6, in run
    raise Error("x")
KeyError: 'a'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "p.py", line 7, in run
shop.Missing: gone`,
  Java: `2026-03-01 12:00:00 ERROR Request failed

java.lang.IllegalStateException: two
lines
\tat a.B.run(B.java:1) ~[b.jar:1]
Caused by: java.io.IOException: closed
\tat java.base/a.C.read(Native Method)
\t... 3 more`,
  Node: `TypeError: x
    at run (/a/b.js:1:7)
    at async Promise.all (index 0) {
  code: 'E',
  [cause]: Error: y
      at /a/b.js:1:32
}`,
  Go: `panic: runtime error: index out of range

goroutine 1 [running]:
main.run(...)
\t/a/main.go:8
main.main()
\t/a/main.go:4 +0x1d`,
  Rust: `thread 'main' panicked at a.rs:2:18:
no such order
stack backtrace:
   0: core::panicking::panic_fmt
             at /rustc/library/core/src/panicking.rs:80:14
   1: a::main`,
  '.NET': `fail: Shop.Orders[0]
      Could not save
      System.InvalidOperationException: closed
       ---> System.IO.IOException: reset
         at Shop.Db.Save(Int32 id) in /a/Db.cs:line 5
         --- End of inner exception stack trace ---
         at Shop.Program.<Main>d__0.MoveNext()`,
  Ruby: `a.rb:2:in 'Integer#/': divided by 0 (ZeroDivisionError)
\tfrom a.rb:2:in 'Object#run'
\tfrom a.rb:5:in '<main>'`,
  PHP: `PHP Fatal error:  Uncaught Exception: x in /a.php:3
Stack trace:
#0 /a.php(6): run()
#1 {main}
  thrown in /a.php on line 3`,
  logcat: ['FATAL EXCEPTION: main', 'java.lang.Error: x', '\tat a.B.run(B.java:1)']
    .map((line) => `03-01 12:00:00.123  12  12 E AndroidRuntime: ${line}`)
    .join('\n'),
};

test.each(Object.entries(TRACES))('a %s trace counts once, however it is saved', (name, trace) => {
  const text = `INFO before\n${trace}\nINFO after\n`;
  const once = { errors: [1], warnings: [], traces: [1, 1 + trace.split('\n').length] };
  expect(found(text)).toEqual(once);
  expect(found(text.replaceAll('\n', '\r\n'))).toEqual(once);
  expect(found(text.replaceAll('\n', '\r'))).toEqual(once);
  expect(found(text.replace(/^.+/gm, '\x1b[31m$&\x1b[0m'))).toEqual(once);
  expect(found(text.replace(/^(?=.|\n)/gm, '2026-03-01T12:00:00.1234567Z '))).toEqual(once);
  expect(found(text.replace(/^(?=.|\n)/gm, 'web-1  | '))).toEqual(once);
  // Lines that logcat wrote at one instant are one message.
  expect(found(`${trace}\n${trace}`).errors).toHaveLength(name === 'logcat' ? 1 : 2);
});

test('a warning keeps the trace that it logged, but not a crash that follows it', () => {
  const trace = 'java.io.IOException: x\n\tat a.B.run(B.java:1)';
  expect(found(`12:00:00 WARN retrying\n${trace}`)).toMatchObject({ errors: [], warnings: [0] });
  expect(found(`12:00:00 WARN slow\nException in thread "main" ${trace}`).errors).toEqual([1]);
  expect(found('"main" #1 prio=5\n\tat a.B.run(B.java:1)').errors).toEqual([]);
});

test.each([
  ['make', 'a.c:1:1: error: x\nmake[1]: *** [a.o] Error 1\nmake: *** [all] Error 2', [0]],
  ['npm', 'npm error code 1\nnpm error\nnpm error See the log', [0]],
  [
    'Maven',
    '[INFO] BUILD FAILURE\n[ERROR] /A.java:[1,2] x\n[ERROR]   symbol: y\n[ERROR] /A.java:[3,4] z\n[INFO] 2 errors\n[ERROR] Failed to execute goal\n[ERROR] /A.java:[1,2] x',
    [1, 3],
  ],
  ['MSBuild', 'A.cs(1,1): error CS1002: x\n\nBuild FAILED.\n\nA.cs(1,1): error CS1002: x', [0]],
  [
    'Jest',
    'FAIL a.test.js\n  ✕ adds (2 ms)\n\n  ● adds\n\n    TypeError: x\n      at a.test.js:1:2\nSummary of all failing tests\n  ● adds',
    [3],
  ],
  ['Vitest', '   × adds 3ms\n FAIL  a.test.ts > adds\nAssertionError: x\n ❯ a.test.ts:1:2', [1]],
  [
    'pytest',
    'a.py::t FAILED [100%]\n=== FAILURES ===\n___ t ___\nE   assert 1 == 2\nERROR    root:a.py:1 x\n=== short test summary info ===\nFAILED a.py::t\n=== 1 failed in 1s ===',
    [2],
  ],
  [
    'cargo test',
    "test t ... FAILED\n---- t stdout ----\nthread 't' panicked at a.rs:1:1:\ntest result: FAILED. 1 failed",
    [1],
  ],
  ['go test', '--- FAIL: TestA (0.00s)\n    a_test.go:5: got 1\nFAIL\nFAIL\tshop\t0.1s', [0]],
  [
    'RSpec',
    "  1) Sum adds\n     Failure/Error: x\n     # ./a_spec.rb:3:in `block'\nrspec ./a_spec.rb:2 # Sum adds",
    [0],
  ],
  ['Playwright', '  ✘  1 a.spec.ts:1:1 › adds\n  1) a.spec.ts:1:1 › adds\n\n    Error: x', [1]],
])('%s tells of one failure several times, and it counts once', (_, log, errors) => {
  expect(found(log).errors).toEqual(errors);
});

test.each([
  ['import a\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1', [1]],
  ['#include <a.h>\n/src/a.c:2:1: error: x\n  ERROR y', [1, 2]],
  ['const levels = {\n  ERROR: 1,\n};', []],
  ['/*\n*** WARNING *** x\n*/\ndie <<END;\nError: $err\nEND', []],
])('a text named as code is counted only if it reads like a log (%#)', (text, errors) => {
  const problems = findProblems(indexRows(text), true);
  expect([...problems.errors, ...problems.warnings]).toEqual(errors);
});

test('prose has no problems', () => {
  const notes = `Here is how to move the database to a new host.

WARNING: Back it up before you start.
Error: this is what you will see if you forget to.
Then stop the server, and copy the folder across.`;
  expect(found(notes)).toEqual({ errors: [], warnings: [], traces: [] });
});

test('a long line counts once, wherever its record names the level', () => {
  const record = JSON.stringify({ msg: 'ERROR '.repeat(900), level: 'error' });
  expect(found(`${record}\nERROR next`).errors).toEqual([0, 6]);
});
