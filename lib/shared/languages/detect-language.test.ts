import { expect, test } from 'vitest';
import { DETECTION_SAMPLE_CHARACTERS, detectLanguage } from './detect-language';
import { CLUES, SHAPES } from './language-clues';
import { findLanguage } from './languages';

const SNIPPETS = [
  ['shellscript', '#!/usr/bin/env bash\nls\n'],
  ['shellscript', 'if [ -f "$1" ]; then\n  cat "$1"\nfi\n'],
  ['python', 'def area(r):\n    return 3.14 * r * r\n'],
  ['python', 'for i in range(3):\n    print(i)\n'],
  ['javascript', 'const total = items.length;\nconsole.log(total);\n'],
  ['javascript', 'function add(a, b) {\n  return a + b;\n}\n'],
  ['typescript', "import { a } from './a';\n\nexport interface Point {\n  x: number;\n}\n"],
  ['typescript', 'function area(shape: Shape): Area {\n  return shape.area;\n}\n'],
  ['typescript', "import { a, type B } from './a';\n"],
  ['jsx', 'export default function A() {\n  return <B c={1} />;\n}\n'],
  ['tsx', 'export function A({ c }: Props) {\n  return <b>{c}</b>;\n}\n'],
  ['csv', 'id,name,age\n1,Ada,36\n2,"Hopper, Grace",85\n'],
  ['csv', `time,value\n${'2026-01-02 03:04:05,1.5\n'.repeat(400)}`],
  ['tsv', 'id\tname\tnote\n1\tAda\tone, two\n2\tGrace\t\n'],
  ['log', '2026-01-02 03:04:05,123 INFO up\n'.repeat(9)],
  ['c', '#include <stdio.h>\n\nint main(void) {\n  return 0;\n}\n'],
  ['cpp', '#include <vector>\n\nint main() {\n  std::vector<int> v;\n}\n'],
  ['go', 'package main\n\nfunc main() {\n\tx := 1\n}\n'],
  ['rust', 'use std::io;\n\nfn main() {\n    let mut x = 1;\n}\n'],
  [
    'java',
    'public class A {\n  public static void main(String[] a) {\n    System.out.println(1);\n',
  ],
  ['csharp', 'using System;\n\npublic class A {\n  public int B { get; set; }\n}\n'],
  ['kotlin', 'fun main() {\n    val name = "x"\n}\n'],
  ['swift', 'import Foundation\n\nfunc twice(_ n: Int) -> Int {\n    n * 2\n}\n'],
  ['ruby', 'def greet(name)\n  puts "hi #{name}"\nend\n'],
  ['lua', 'local function twice(n)\n  return n * 2\nend\n'],
  ['perl', 'use strict;\nmy $x = 1;\n'],
  ['php', '<?php\necho 1;\n'],
  ['powershell', 'Get-ChildItem -Recurse | Sort-Object Length\n'],
  ['sql', 'SELECT id\nFROM users\nWHERE age > 3;\n'],
  ['css', '.card {\n  color: red;\n  margin: 0;\n}\n'],
  ['html', '<div class="a">\n  <p>Hello</p>\n</div>\n'],
  ['xml', '<?xml version="1.0"?>\n<a/>\n'],
  ['json', '[\n  {\n    "a": 1\n  }\n]\n'],
  ['jsonl', '{"a":1}\n{"a":2}\n'],
  ['yaml', 'services:\n  web:\n    image: nginx\n    ports:\n      - 80\n'],
  ['toml', '[package]\nname = "a"\nversion = "1.0.0"\n'],
  ['ini', '[user]\nname = Ada\neditor = vim\n'],
  ['dotenv', 'PORT=3000\nHOST=0.0.0.0\nDEBUG=1\n'],
  ['docker', 'FROM node:20\nRUN npm ci\n'],
  ['markdown', '# Title\n\nRun it:\n\n```js\nconst a = 1;\nconsole.log(a);\n```\n'],
  ['diff', '--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n'],
  ['log', '2026-01-02 03:04:05 INFO up\n2026-01-02 03:04:06 WARN slow\n'],
  ['log', 'Traceback (most recent call last):\n  File "a.py", line 1\n    print(x)\nNameError\n'],
  ['ansi', '\x1b[32mok\x1b[0m\n'],
  ['ansi', '#!/bin/bash\n\x1b[32mok\x1b[0m\n'],
  ['shellscript', 'set -e\nrm -rf a # \x1b[2K\x1b[Gecho "hi"\nmkdir -p b\n'],
  ['shellscript', '#!/bin/bash\nRED="\x1b[31m"\n'],
];

test.each(SNIPPETS)('%s is known from sample %#', (language, text) => {
  expect(detectLanguage(text)).toBe(language);
  expect(detectLanguage(text.replaceAll('\n', '\r\n'))).toBe(language);
});

test.each([
  '',
  'hello',
  'Shopping:\n- eggs\n- milk\n',
  'From: Ada\nTo: Grace\nSubject: lunch\n\nAre you free?\n',
  'import taxes went up again\nlet me know if that is a problem\nclass starts at nine\nend\n',
  'select a seat from the plan, and\nuse the side door;\npackage deals are\nfor members in good standing:\n',
  `${'The build broke again after we moved the cache to the new disk.\n'.repeat(12)}print(x)\n`,
  'Dear Ada, hello\nwell, yes\nno, thanks\nfine, then\nbye, Grace\n',
  ' \t\n'.repeat(3000),
  '今日は天気がいいです。\n散歩に行きましょう。\n',
])('prose stays plain text: %j', (text) => {
  expect(detectLanguage(text)).toBe('text');
});

test('blank lines and deep indents do not hide a text', () => {
  const code = 'def area(r):\n    return r\n';
  expect(detectLanguage(' \n'.repeat(500) + code)).toBe('python');
  expect(detectLanguage(`# notes${'\r\n'.repeat(500)}${' '.repeat(500)}${code}`)).toBe('python');
});

test('nothing past the sample is read', () => {
  const code = '\ndef area(r):\n    return r\n';
  expect(detectLanguage('a'.repeat(100) + code)).toBe('python');
  expect(detectLanguage('a'.repeat(DETECTION_SAMPLE_CHARACTERS) + code)).toBe('text');
});

test('every clue votes for a language that the site has', () => {
  const named = [
    ...CLUES.flatMap(([, , votes]) => Object.keys(votes)),
    ...SHAPES.map(([id]) => id),
  ];
  expect(named.filter((id) => findLanguage(id) !== id)).toEqual([]);
});
