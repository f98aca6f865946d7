import { expect, test } from 'vitest';
import { makeSheet } from '../line-views';
import { lineCount } from '../rows';
import { linesShowing } from '../sheet';
import { BOLD, PLAIN, RGB, runAt, UNDERLINE } from '../styles';
import { playTerminal, Terminal } from './terminal';

test.each([
  ['10%\r100%', '100%'],
  ['downloading\rdone', 'doneloading'],
  ['downloading\r\x1b[Kdone', 'done'],
  ['downloading\x1b[2K\x1b[1Gdone', 'done'],
  ['one\r\ntwo\r\n', 'one\ntwo\n'],
  ['😀😀\rab', 'ab😀'],
  ['日本\r\x1b[Cx', ' x本'],
  ['e\u0301e\u0301\rx', 'xe\u0301'],
  ['a: waiting\n\x1b[1A\x1b[2Ka: done\n', 'a: done\n'],
  ['\x1b_bk;t=1700000000\x07built\n', 'built\n'],
  ['a\x1b]0;never ended\nb\n', 'a0;never ended\nb\n'],
  ['a\x1bPq never ended\x1b[31mb\n', 'ab\n'],
  ['a\tb\n', 'a\tb\n'],
  ['0123456789\r\tx', '01234567x9'],
  ['a\tb\r\x1b[3Cx', 'a  x\tb'],
  ['before\n\x1b[H\x1b[2J\x1b[3Jafter\n', 'before\nafter\n'],
  ['before\n\n\n\x1b[1;1H\x1b[0Jafter\n', 'before\nafter\n'],
  ['before\n\x1bcafter\x1b[9A\r!', 'before\n!fter'],
  ['first frame\n\x1b[1A\x1b[Jsecond\n', 'second\n'],
  ['$ top\n\x1b[?1049h\x1b[Hone\x1b[H\x1b[2Jtwo', '$ top\ntwo'],
  ['$ top\n\x1b[?1049h\x1b[Hone\x1b[?1049l$ ', '$ top\n$ '],
  ['a\nb\nc\nd\x1b[2;3r\x1b[3;1H\nx', 'a\nc\nx\nd'],
  ['a\x1b7\x1b[999;999H\x1b[6n\x1b8b\n\n', 'ab\n\n'],
  ['-\b\\\b|', '|'],
  ['\x1b]0;title\x07\x1b[?25l\x1b(Btext\x1b[1A', 'text'],
  ['a\x1b[3Cb', 'a   b'],
  ['\x1b[999999999Gx', `${' '.repeat(200)}x`],
])('%j shows as %j', (written, shown) => {
  expect(playTerminal(written).text).toBe(shown);
});

test.each([
  ['1;31', { flags: BOLD, ink: 2 }],
  ['1;4;22', { flags: UNDERLINE }],
  ['31;0', {}],
  ['92;104', { ink: 11, paper: 13 }],
  ['38;5;196;1', { flags: BOLD, ink: RGB | 0xff0000 }],
  ['48;5;232', { paper: RGB | 0x080808 }],
  ['38;2;1;2;3', { ink: RGB | 0x010203 }],
  ['38:2::1:2:3', { ink: RGB | 0x010203 }],
  ['58;5;1', {}],
])('the code %s lasts into later lines, until it is reset', (code, style) => {
  const { text, runs } = playTerminal(`a\x1b[${code}mb\nc\n\x1b[md`);
  const styleOf = (letter) => runAt(runs, text.indexOf(letter)).style;
  const expected = { ...PLAIN, ...style };
  expect([...'abcd'].map(styleOf)).toEqual([PLAIN, expected, expected, PLAIN]);
});

test('long lines, long logs and long strings come through whole', () => {
  const text = `${'日x\t'.repeat(2000)}\n${'line\n\n'.repeat(2000)}`;
  const image = `\x1b]1337;File=:${'A'.repeat(100_000)}\x07`;
  const sheet = playTerminal(image + text);
  expect([sheet.text === text, sheet.shownLines]).toEqual([true, undefined]);
});

test.each([
  '\x1b[200Cx\n',
  '\x1b[499;1Hx\x1b[2J',
  'x\r\x1b[200@\x1b[200@\n',
  'x\x1b[999S',
  `\x1b]8;;https://a.test/${'a'.repeat(4000)}\x07${'x\x1b[C'.repeat(1000)}`,
])('moves cannot make a log many times its size (%#)', (moves) => {
  const log = moves.repeat(50_000 / moves.length);
  const { text, addresses } = playTerminal(log);
  expect(text.length + addresses.length).toBeLessThan(400_000 + 6 * log.length);
});

test('a colour log whose lines end with CR alone keeps them', () => {
  expect(makeSheet('\x1b[31mone\rtwo\r', 'terminal').text).toBe('one\ntwo\n');
});

test('a line of the source is found where it was written', () => {
  const sheet = playTerminal('a: wait\nb: wait\n\x1b[2A\x1b[2Ka: done\n\x1b[2Kb: done\nend\n');
  const shown = (from, to = from) => Object.values(linesShowing(sheet, { from, to }));
  expect([shown(3), shown(5), shown(2, 3)]).toEqual([
    [1, 1],
    [3, 3],
    [1, 2],
  ]);
  expect([lineCount(sheet), shown(6)[0]]).toEqual([3, 6]);
});

const TIME = '2026-03-01T12:00:00.1234567Z ';
const start = (name) => `\x1b[0Ksection_start:1700000000:${name}\r\x1b[0K`;
const end = (name) => `\x1b[0Ksection_end:1700000009:${name}\r\x1b[0K`;

test.each([
  ['##[group]Run\na\n##[endgroup]\nb\n', 'Run\na\nb\n', [0, 2, 1]],
  ['::group::\x1b[1mRun\r\na\r\n::endgroup::', 'Run\na\n', [0, 2, 1]],
  [`${TIME}##[group]Run\n${TIME}a\n${TIME}##[endgroup]\n`, `${TIME}Run\n${TIME}a\n`, [0, 2, 1]],
  [`日\tstep\t${TIME}##[group]Run\na\n`, `日\tstep\t${TIME}Run\na\n`, [0, 2, 0]],
  ['::group::A\n::group::B\nb\n::endgroup::\na\n', 'A\nB\nb\na\n', [0, 4, 0, 1, 3, 1]],
  ['::endgroup::\necho "::group::A"\n', 'echo "::group::A"\n', []],
  [
    `${start('a[collapsed=true]')}A\n1\n${end('a')}${start('b')}B\n2\n${end('b')}\nz\n`,
    'A\n1\nB\n2\nz\n',
    [0, 2, 1, 2, 4, 0],
  ],
  [
    `${start('a')}A\n${start('b')}\nlast${end('a')}Done\n`,
    'A\nb\nlast\nDone\n',
    [0, 3, 0, 1, 3, 0],
  ],
  [`${start('a[collapsed=true]')}A\n1\n${end('other')}\n`, 'A\n1\n', [0, 2, 0]],
])('the groups of %j are found', (log, text, groups) => {
  const terminal = new Terminal();
  for (const character of log) terminal.write(character).sheet();
  for (const sheet of [playTerminal(log), terminal.sheet()]) {
    expect([sheet.text, [...(sheet.groups ?? [])]]).toEqual([text, groups]);
  }
});

test('groups count the rows of long lines', () => {
  const { groups } = playTerminal(
    `${'x'.repeat(3000)}\n::group::A\n${'y'.repeat(3000)}\n::endgroup::\nz`,
  );
  expect([...groups]).toEqual([3, 7, 1]);
});

test('lines of the source are found past markers that are gone, and past long lines', () => {
  const log = `::group::A\n::endgroup::\n${'x'.repeat(5000)}\n::endgroup::\n::endgroup::\nz\n`;
  expect([...playTerminal(log).shownLines]).toEqual([1, 2, 2, 3, 3, 3]);
});
