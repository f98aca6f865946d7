import { expect, test } from 'vitest';
import { detectLanguage } from './detect-language';

// The ways that spreadsheets save a file are tested with the viewer's parser.
test.each([
  'Ware;Preis (EUR)\nTee;1,50\nBrot;2,10\nSalz;0,40\n',
  'name,made,sold,lost\nx,1,2\ny,3,4\nz,5,6,7\nw,8,9\n',
  'first name,age,town\nAda L,36,London\nGrace H,85,Arlington\n',
  '1;Ada;36\n2;Grace;85\n3;Ken;80\n',
  'id, name, age\n1, Ada, 36\n2, "Hopper, Grace", 85\n',
  'Report\nid;Order date;Sum\n1;2026-01-02 03:04:05;3\n2;2026-01-02 03:04:06;4\n',
  `id,note,n\n${`1,"${'a line, and\n'.repeat(12)}",2\n`.repeat(40)}`,
])('a table is detected (%#)', (text) => {
  expect(detectLanguage(text)).toBe('csv');
});

test.each([
  'int a;\nint b;\nint c;\nint d;\nint e;\n',
  'a++;b++;\nc++;d++;\ne++;f++;\n',
  'a=1;b=2;c=3\nd=1;e=2;f=3\ng=1;h=2;i=3\n',
  'color: red; top: 0;\ncolor: tan; top: 1;\ncolor: red; top: 2;\n',
  'int table[] = {\n1,2,3,\n4,5,6,\n7,8,9,\n1,2,3,\n};\n',
  "INSERT INTO t VALUES\n(1,'a',2),\n(2,'b',3),\n(3,'c',4);\n",
  '| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n',
  'a|b|c\n-|-|-\n1|2|3\n4|5|6\n',
  'ls|wc\nps|head\ndf|tail\ndu|sort\n',
  'cat a|sort|uniq\ncat b|sort|uniq\ncat c|sort|uniq\n',
  'cd a;make;ls\ncd b;make;ls\ncd c;make;ls\n',
  'import os,sys,re\nimport a,b,c\nimport d,e,f\n',
  'mov eax,1\nmov ebx,2\nadd eax,ebx\nxor ecx,ecx\n',
  'main:\n\tmov\teax,1\n\tadd\teax,2\n\tsub\tebx,3\n\tmov\tecx,4\n',
  '#define\tA\t1\n#define\tB\t2\n#define\tC\t3\n',
  'web|INFO|started\nweb|WARN|slow\ndb|INFO|ready\n',
  'Starting\n2026-01-02 03:04:05,123 up\n2026-01-02 03:04:06,123 a\n2026-01-02 03:04:07,123 b\n2026-01-02 03:04:08,123 c\n',
  'sep=";"\nprint(sep)\n',
])('code and logs are not tables: %j', (text) => {
  expect(['csv', 'tsv']).not.toContain(detectLanguage(text));
});
