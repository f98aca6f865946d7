import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bufferedOutput } from './buffered-output';
import { createLogger, logDurably } from './log';

const { O_NONBLOCK, O_RDONLY, O_WRONLY } = fs.constants;

/** A log whose reader takes lines only when the test says. */
function logToPipe(level) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-log-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const pipe = path.join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);
  const reader = fs.openSync(pipe, O_RDONLY | O_NONBLOCK);
  const log = createLogger(level, bufferedOutput(fs.openSync(pipe, O_WRONLY | O_NONBLOCK)));

  let text = '';
  function read() {
    const bytes = Buffer.alloc(1 << 20);
    try {
      text += bytes.toString('utf8', 0, fs.readSync(reader, bytes));
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
    }
    return text;
  }
  return { log, read, hangUp: () => fs.closeSync(reader) };
}

test.each(['info', 'warn', 'error'])('a durable line is out on return, at %s', async (level) => {
  const { log, read } = logToPipe(level);
  await logDurably(log, { n: 1 }, 'Kept');
  expect(JSON.parse(read())).toMatchObject({ level: 'info', n: 1, msg: 'Kept' });
});

test('a silent log stays silent', async () => {
  const { log, read } = logToPipe('silent');
  await logDurably(log, {}, 'Kept');
  expect(read()).toBe('');
});

test('a durable line waits for a slow reader, and fails if it is dropped', async () => {
  const { log, read } = logToPipe('info');
  log.info('x'.repeat(200_000));
  let isOut = false;
  const waiting = logDurably(log, {}, 'Kept').then(() => (isOut = true));
  await expect(logDurably(log, { text: 'y'.repeat(900_000) }, 'Lost')).rejects.toThrow(
    'not taking',
  );
  expect(isOut).toBe(false);

  await expect.poll(read).toContain('Kept');
  await waiting;
  expect(read()).not.toContain('Lost');
});

test('a durable line does not wait for the lines after it', async () => {
  const { log, read } = logToPipe('info');
  const waiting = logDurably(log, {}, 'Kept, in Ελληνικά');
  log.info('x'.repeat(200_000));
  await waiting;
  expect(read()).toContain('Kept, in Ελληνικά');
  await expect.poll(read).toMatch(/x"}\n$/);
});

test('a durable line fails once the reader has gone, and no other line does', async () => {
  const { log, hangUp } = logToPipe('info');
  hangUp();
  await expect(logDurably(log, {}, 'First')).rejects.toThrow('EPIPE');
  await expect(logDurably(log, {}, 'Second')).rejects.toThrow('EPIPE');
  expect(() => log.info('Third')).not.toThrow();
});
