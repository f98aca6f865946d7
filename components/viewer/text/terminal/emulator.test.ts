// The player beside a real emulator. recordings.json holds what five programs wrote to a terminal of
// 24 rows and 120 columns, under `script`.
import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOLD, runAt } from '../styles';
import { widthOf } from './line';
import recordings from './recordings.json';
import { playTerminal, Terminal } from './terminal';

function emulator(rows = 24) {
  const options = { rows, cols: 400, convertEol: true, allowProposedApi: true, logLevel: 'off' };
  const terminal = new xterm.Terminal(options);
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  return {
    buffer: terminal.buffer,
    write: (text) => new Promise((end) => terminal.write(text, end)),
  };
}

const painted = (character, ink, isBold) =>
  character === ' ' || (ink === 0 && !isBold)
    ? character
    : `‹${character}${ink}${isBold ? 'b' : ''}›`;
const tidy = (lines) =>
  lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();

/** The text, with each character's colour and weight. */
function leftBy({ buffer: { normal } }) {
  return tidy(
    Array.from({ length: normal.length }, (_, y) => {
      const line = normal.getLine(y);
      let text = '';
      for (let x = 0, end = line.translateToString(true).length * 2; x < end && x < 400; x++) {
        const cell = line.getCell(x);
        if (line.getCell(x - 1)?.getWidth() === 2) continue;
        const ink = cell.isFgDefault() ? 0 : cell.getFgColor() + 1;
        text += painted(cell.getChars() || ' ', ink, cell.isBold());
      }
      return text;
    }),
  );
}

function shownBy({ text, runs }) {
  let [shown, column] = ['', 0];
  for (const { 0: character, index } of text.matchAll(/.\p{Mn}*/gsu)) {
    const { ink, flags } = runAt(runs, index).style;
    const width = character === '\t' ? 8 - (column % 8) : widthOf([...character][0]);
    if (character === '\t') shown += ' '.repeat(width);
    else shown += character === '\n' ? character : painted(character, ink, flags & BOLD);
    column = character === '\n' ? 0 : column + width;
  }
  return tidy(shown.split('\n'));
}

/** Docker goes up to a layer's line, rewrites it, and comes down again. */
function dockerPush(layers) {
  const line = (layer, status) => `\x1b[2K\r${layer.toString(16).padStart(12, 'a')}: ${status}\r`;
  const all = Array.from({ length: layers }, (_, layer) => layer);
  const update = (status) => (layer) =>
    `\x1b[${layers - layer}A${line(layer, status)}\x1b[${layers - layer}B`;
  return [
    ...all.map((layer) => `\n\x1b[1A${line(layer, 'Preparing')}\x1b[1B`),
    ...all.map(update('Pushing [=====>     ]  1.2MB/2.4MB')),
    ...all.map(update('Pushed')),
    'latest: size: 1570\n',
  ].join('');
}

test.each([
  ...Object.entries(recordings).map(([name, log]) => [name, log, 24]),
  ['Docker', dockerPush(5), 24],
  ['Docker on a tall screen', dockerPush(40), 60],
  ['apt on a tall screen', recordings.apt.replace(/(?<=\[(?:0;)?)2([34])(?=r|;0f)/g, '5$1'), 54],
  ['apt on a short screen', recordings.apt.replace(/(?<=\[(?:0;)?)2([34])(?=r|;0f)/g, '1$1'), 14],
])('%s shows as in the emulator', async (_name, log, rows) => {
  const real = emulator(rows);
  await real.write(log);
  expect(shownBy(playTerminal(log))).toBe(leftBy(real));
});

const csi = (commands, most) =>
  fc.tuple(fc.nat(most), fc.constantFrom(...commands)).map(([n, it]) => `\x1b[${n || ''}${it}`);
const sequences = (list) => fc.constantFrom(...list.split(' ').map((it) => `\x1b${it}`));
const STEP = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.constantFrom('one', 'a b', 'x', '0123456789', '日本語', '😀', 'e\u0301'),
  },
  { weight: 4, arbitrary: fc.constantFrom('\n', '\n', '\r\n', '\n\n\n\n\n\n', '\r', '\t', '\b') },
  { weight: 3, arbitrary: csi('ABCDEFGXP@LMTd', 9) },
  csi('K', 2),
  fc.tuple(fc.nat(24), fc.nat(30)).map(([row, column]) => `\x1b[${row};${column}H`),
  sequences('[31m [1m [0m [92m [22;39m [J [1J 7 8 [s [u M D E'),
  sequences(
    ']0;title\x07 _bk;t=1\x1b\\ Pq#0\x1b\\ [?25l (B [>4;2m [?1049hfull\n\x1b[2Jscreen\x1b[?1049l',
  ),
);

/** Where the player means to differ, since it does not know the screen's height and loses no log. */
function isBeyondScreen(step, { cursorX, cursorY, baseY }, savedY) {
  if (step === '\x1b8' || step === '\x1b[u') return savedY < baseY;
  const [, up] = /^\x1b\[(\d*)[AF]/.exec(step) ?? [];
  if (up !== undefined) return Math.max(1, up) > cursorY;
  return cursorX > 150 || (step === '\x1b[J' && cursorX + cursorY === 0);
}

test('random sequences show as in the emulator, however they are cut', async () => {
  const runs = fc.sample(fc.array(STEP, { minLength: 60, maxLength: 60 }), {
    seed: 18,
    numRuns: 200,
  });
  await Promise.all(
    runs.map(async (steps, run) => {
      const real = emulator();
      let [log, savedY] = ['', 0];
      for (const step of steps) {
        const screen = real.buffer.active;
        if (isBeyondScreen(step, screen, savedY)) continue;
        if (/^\x1b(?:7|\[s|\[\?1049h)/.test(step)) savedY = screen.baseY + screen.cursorY;
        log += step;
        await real.write(step);
      }
      const whole = playTerminal(log);
      expect(shownBy(whole), JSON.stringify(log)).toBe(leftBy(real));

      const pieces = new Terminal();
      for (let at = 0, size = 1 + (run % 5); at < log.length; at += size) {
        pieces.write(log.slice(at, at + size));
        if (at % 50 === 0) pieces.sheet();
      }
      expect(pieces.sheet()).toEqual(whole);
    }),
  );
});
