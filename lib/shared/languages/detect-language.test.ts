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

const FENCED = '## Usage\n\nRun it as you would any other tool:\n\n```bash\nnpm install it\n```\n';
const indented = (text, by) => text.replace(/^(?=.)/gm, ' '.repeat(by));

test.each([
  ['python', `import os\n\nPROMPT = """\n${FENCED}"""\n\ndef main():\n    print(PROMPT)\n`],
  ['python', `PROMPT = f"""Answer like this.\n${FENCED.repeat(5)}"""\n`],
  ['python', `def run():\n    '''Runs.\n\n${indented(FENCED.repeat(3), 4)}    '''\n`],
  ['text', `PROMPT = """\n${FENCED.repeat(99)}"""\n`],
  ['javascript', `const help = \`\n${FENCED.repeat(3)}\`;\nconsole.log(help);\n`],
  ['javascript', `/*\n${FENCED}*/\nexport default 1;\n`],
  ['shellscript', `set -e\ncat > README.md <<'EOF'\n${FENCED}EOF\n`],
  ['text', `gh pr create --body "$(cat <<EOF\n${FENCED}EOF\n)"\n`],
  ['shellscript', `set -e\nbody='\n${FENCED}'\n`],
  ['ruby', `require 'erb'\nHELP = <<~TEXT\n${FENCED}TEXT\n`],
  ['rust', `const HELP: &str = r#"\n${FENCED}"#;\nfn main() {}\n`],
  ['cpp', `#include <string>\nauto help = R"md(\n${FENCED})md";\n`],
  ['lua', `local help = [[\n${FENCED}]]\n`],
  ['powershell', `$help = @"\n${FENCED}"@\nWrite-Host $help\n`],
  ['yaml', `name: Bug\nbody: |\n${indented(FENCED.repeat(3), 2)}labels: bug\n`],
  ['yaml', '## Server\nhost: a\n## Port\nport: 1\n## Log\nlevel: info\n'],
  ['yaml', '---\ntitle: One\n---\ntitle: Two\nsize: 2\ntags:\n  - a\n'],
  ['python', '## Imports\nimport os\n## Settings\nn = 1\n## Run\nrun(n)\n'],
  ['text', '## Load\nx <- read.csv("a")\n## Plot\nplot(x)\n## Save\nggsave("b")\n'],
  ['text', '## Build\nmake -j4\n## Install\ncp it /usr/bin\n## Check\nit --version\n'],
  ['javascript', '---\ntitle: Feed\n---\nconst a = 1;\nconsole.log(a);\n'],
  ['log', `${'2026-01-02 03:04:05 INFO asked\n'.repeat(5)}${FENCED}`],
])('%s with Markdown inside is not taken for Markdown: sample %#', (language, text) => {
  expect(detectLanguage(text)).toBe(language);
  expect(detectLanguage(text.replaceAll('\n', '\r\n'))).toBe(language);
});

test.each([
  FENCED,
  '```python\ndef a():\n    """Open.\n```\n\nIt fails.\n',
  `Start a docstring with \`"""\`, and a heredoc with \`<<EOF\`.\n\n${FENCED}`,
  `${FENCED}\nOr in Python:\n\n    import os\n    def main():\n        pass\n`,
  `<p align="center">\n<img src="a.png">\n</p>\n\n${FENCED}`,
  '---\ntitle: Notes\ntags: a\nabout: |\n  b\n---\ntext\n',
  '## To do\n- eggs\n## Doing\n- milk (2)\n## Done\n- tea\n',
  '````md\n```js\nconst a = 1;\n```\nimport os\n````\n',
])('Markdown with code inside is still Markdown: sample %#', (text) => {
  expect(detectLanguage(text)).toBe('markdown');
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
