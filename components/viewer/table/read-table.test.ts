import { describe, expect, test } from 'vitest';
import { detectLanguage } from '@/lib/shared/languages/detect-language';
import { decodeText } from '../../browser/decode-text';
import { MOST_COLUMNS, readTable } from './read-table';
import { cellAt, columnLetters, rowCount } from './table';

function read(text, language = 'csv') {
  const table = readTable(text, language);
  const rows = Array.from({ length: rowCount(table) }, (_, row) =>
    table.columns.map((_, column) => cellAt(table, row, column)),
  );
  return { rows, caption: table.caption, hasHeader: table.hasHeader };
}

const ROWS = [
  ['id', 'name', 'amount', 'note'],
  ['007', 'Zoë', '1e5', 'one, two; three|four\tfive'],
  ['2', 'Ada', '1,50', 'first\n\nsecond'],
  ['3', 'Grace', '20', ''],
  ['4', '=SUM(A1:A3)', '-3', 'say "hi"'],
  ['5', 'Ken', '9', '01/02/2026'],
];
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
function save(separator, end = '\n', rows = ROWS) {
  const write = (cell) => (cell.includes(separator[0]) || /["\n]/.test(cell) ? quoted(cell) : cell);
  return rows.map((row) => row.map(write).join(separator) + end).join('');
}
const EMPTY = ['', '', '', ''];

describe.each([',', ';', '\t', '|'])('a file with %j between its cells', (separator) => {
  const clean = save(separator);
  const utf16 = Buffer.from(`\ufeff${clean}`, 'utf16le');
  test.each([
    ['nothing odd', clean, []],
    ['no last line break', clean.trimEnd(), []],
    ['CRLF', clean.replaceAll('\n', '\r\n'), []],
    ['CR', save(separator, '\r'), []],
    ['CR CR LF', save(separator, '\r\r\n'), []],
    ['mixed line endings', clean.replace('\n', '\r\n'), []],
    ['a byte order mark', `\ufeff${clean}`, []],
    ['UTF-16', decodeText(utf16, 'utf-16le'), []],
    ['a sep= line', `sep=${separator}\r\n${clean}`, []],
    ['every cell quoted', ROWS.map((row) => row.map(quoted).join(separator)).join('\n'), []],
    ['trailing separators', save(separator, `${separator}\n`), []],
    ['empty lines', `\n${save(separator, '\n\n')}`, []],
    ['empty rows', save(separator, '\n', [EMPTY, ...ROWS.toSpliced(2, 0, EMPTY), EMPTY]), []],
    ['a short row', clean.replace(`20${separator}`, '20'), []],
    ['a title', `Sales, by person\n${clean}`, ['Sales, by person']],
    ['comments', `# a, b, c, d\n# e\n${clean}`, ['# a, b, c, d', '# e']],
    [
      'padded titles',
      save(separator, '\r\n', [['Sales', '', '', ''], ['Saved:', '2026', '', ''], EMPTY, ...ROWS]),
      ['Sales', 'Saved: 2026'],
    ],
  ])('and %s is detected, and gives the same table', (_, text, caption) => {
    expect(read(text)).toEqual({ rows: ROWS, caption, hasHeader: true });
    expect(detectLanguage(text)).toBe(separator === '\t' ? 'tsv' : 'csv');
  });
});

test('a space after every separator is not part of a cell', () => {
  expect(read(save(', ')).rows).toEqual(ROWS);
  expect(read('a,b\n1, 2\n3, "4, 5"\n').rows.flat()).toEqual(['a', 'b', '1', ' 2', '3', '4, 5']);
});

test('a cell may have millions of quotes', () => {
  expect(read(`a,b\n1,"x, ${'""'.repeat(5e6)}"\n`).rows[1][1].length).toBe(5e6 + 3);
});

// Each result is the caption, the rows, and whether the first is a header.
test.each([
  ['1,5;2,5\n3,5;4,5\n', [], '1,5|2,5 / 3,5|4,5', false],
  ['1,a|b,x\n2,c|d,y\n', [], '1|a|b|x / 2|c|d|y', false],
  ['Ada,1815\nGrace,1906\n', [], 'Ada|1815 / Grace|1906', false],
  ['1,2,\n3,4,5\n6,7,8\n', [], '1|2| / 3|4|5 / 6|7|8', false],
  ['land,2025,2026\nPeru,1,2\n', [], 'land|2025|2026 / Peru|1|2', true],
  [',0,1\n0,5,6\n', [], '|0|1 / 0|5|6', true],
  ['a,b\nx,1,2\ny,3,4\n', [], 'a|b| / x|1|2 / y|3|4', true],
  ['a,b,c\n1\n2,3,4,5\n6,7\n', [], 'a|b|c| / 1||| / 2|3|4|5 / 6|7||', true],
  ['a,b,c\nx,,\ny,,\nz,,\n', [], 'a|b|c / x|| / y|| / z||', true],
  ['a,a,__proto__\n', [], 'a|a|__proto__', true],
  ['name\nAda\nx;y\nGrace\n', [], 'name / Ada / x;y / Grace', true],
  ['name\nAda\nx,y\nGrace\n', [], 'name| / Ada| / x|y / Grace|', true],
  ['Sales, Q3\n\nname,n\nAda,1\nKen,2\n', ['Sales, Q3'], 'name|n / Ada|1 / Ken|2', true],
  ['Us, all\na,b,c\nx,y,z\n', ['Us, all'], 'a|b|c / x|y|z', true],
  ['# note\n# a,b\n1,2\n3,4\n', ['# note'], '# a|b / 1|2 / 3|4', true],
  ['From,me\na,b,c\n1,2,3\n4,5,6\n', ['From,me'], 'a|b|c / 1|2|3 / 4|5|6', true],
  [
    'Sales, Q3\nWare;Preis, EUR\nx;1,5\ny;2,5\n',
    ['Sales, Q3'],
    'Ware|Preis, EUR / x|1,5 / y|2,5',
    true,
  ],
  ['a\tb\n"Weird Al" Y\t5"\n', [], 'a|b / "Weird Al" Y|5"', true],
  ['size,n\n5" disk,1\n', [], 'size|n / 5" disk|1', true],
  ['sep=:\na:b\n1:2\n', [], 'a|b / 1|2', true],
])('%j is laid out as meant', (text, caption, rows, hasHeader) => {
  const table = read(text);
  const drawn = table.rows.map((row) => row.join('|')).join(' / ');
  expect({ ...table, rows: drawn }).toEqual({ caption, rows, hasHeader });
});

test.each([
  ['a,b\n"x\ny",1\n2,"open\n3,4\n', /^Line 4 opens a quote that is never closed/],
  ['sep=;\r\na;b\r\n1;"say "hi" now"\r\n', /^Line 3 starts a quoted cell .* not doubled/],
  [
    `a,b\n${'1,2\n'.repeat(2000)}"x,1\n"y",2\n`,
    /^Line 2,002 starts a quoted cell that is not closed/,
  ],
  [`a,b\n${'1,'.repeat(MOST_COLUMNS)}1`, /^Line 2 has 16,385 columns. .* up to 16,384/],
  [',,\n \n', /^Every cell is empty/],
])('a file that cannot be read says where and why (%#)', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('columns with no name have letters', () => {
  expect([0, 25, 26, MOST_COLUMNS - 1].map(columnLetters)).toEqual(['A', 'Z', 'AA', 'XFD']);
});
