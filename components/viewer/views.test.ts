import { expect, test } from 'vitest';
import { terminalCodesIn } from '@/lib/shared/languages/terminal-codes';
import { readSource } from './text/sheet';
import { firstView, mayHideCode, richViewOf } from './views';

const OK = '\x1b[32mok\x1b[0m\n';

test.each([
  ['shellscript', `#!/bin/bash\n${OK}`, 'terminal', 'terminal'],
  ['javascript', OK, 'terminal', 'terminal'],
  ['markdown', `${'# step\n'.repeat(299)}${OK}`, 'terminal', 'terminal'],
  ['python', 'train\n 10%\r100%\n', 'terminal', 'terminal'],
  ['text', '\x1b_bk;t=1700000000\x07built\n', 'terminal', 'terminal'],
  ['text', `can't ${OK}`, 'terminal', 'terminal'],
  ['log', '2026-03-01T12:00:00.1234567Z ##[group]Run\n', 'terminal', 'terminal'],
  ['yaml', 'a: b\nsection_start:1:build\r\n', 'terminal', 'terminal'],
  ['python', 'print("\\x1b[31m", "\\033[0m")\n', null, 'source'],
  ['yaml', '- run: echo "::group::Build"\n', null, 'source'],
  ['shellscript', "RED='\x1b[31m'\n", 'terminal', 'source'],
  ['c', 'int a;\rint b;\n', 'terminal', 'source'],
  ['diff', `@@ -0,0 +1 @@\n+${OK}`, 'diff', 'diff'],
  ['markdown', '```\n::group::Title\n```\n', 'markdown', 'markdown'],
  ['csv', 'a,b\r1,2\r3,4\r', 'table', 'table'],
  ['csv', `a,b\n1,${OK}`, 'table', 'table'],
  ['tsv', 'a\tb\r\n1\t2\r\n', 'table', 'table'],
])('%s (%#) opens in the right view', (language, text, rich, first) => {
  const codes = terminalCodesIn(text);
  expect(richViewOf(language, false, codes)).toBe(rich);
  expect(firstView(rich, language, text, codes)).toBe(first);
});

test.each([
  ['ansi', '#!/bin/sh\nrm -r a # \x1b[2K\x1b[Gecho hi\n', true],
  ['shellscript', `${OK}rm -r a #\recho hi\n`, true],
  ['python', 'a() # \x1b_\x1b\\\n', true],
  ['ansi', `#!/bin/sh\r\n${OK}`, false],
  ['ansi', 'a: waiting\n\x1b[1A\x1b[2Ka: done\n', false],
])('code that the terminal view could hide is told of (%#)', (language, text, isTold) => {
  expect(mayHideCode(language, readSource(text, terminalCodesIn(text)))).toBe(isTold);
});

test('a language that the reader chose is obeyed', () => {
  const views = ['python', 'markdown', 'log'].map((language) => richViewOf(language, true, 'sure'));
  expect(views).toEqual([null, 'markdown', 'terminal']);
});
