import { expect, test } from 'vitest';
import { BOLD, PLAIN, RGB, runAt, UNDERLINE } from './styles';
import { playTerminal } from './terminal';

test.each([
  ['10%\r100%', '100%'],
  ['downloading\rdone', 'doneloading'],
  ['downloading\r\x1b[Kdone', 'done'],
  ['downloading\x1b[2K\x1b[1Gdone', 'done'],
  ['one\r\ntwo\r\n', 'one\ntwo\n'],
  ['😀😀\rab', 'ab'],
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
