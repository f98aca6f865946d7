// Standard output holds only the result. Everything said to the user goes to standard error.
import fs from 'node:fs';
import readline from 'node:readline';
import { Writable } from 'node:stream';
import tty from 'node:tty';
import { isPastewellError } from '@/lib/shared/errors';
import { typedPassword } from '@/lib/shared/paste/typed-password';
import { environment } from '../environment';
import { Failure } from '../failure';

const UNSAFE = /(\x1b\[[\d;:]{0,64}m)|\r\n|[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** Strangers' text could otherwise move the cursor, retitle the window or fill the clipboard. */
export function printable(text: string, { colours = false } = {}): string {
  return text.replace(UNSAFE, (found, colour?: string) => {
    if (found === '\r\n') return '\n';
    if (colour !== undefined) return colours ? colour : '';
    const point = found.codePointAt(0) ?? 0;
    return point < 0x20 ? String.fromCodePoint(0x2400 + point) : `<U+${point.toString(16)}>`;
  });
}

/** For a name or a cell, which must not pass for more than one. */
export const printableLine = (text: string) => printable(text).replace(/[\t\n]/g, ' ');

/** JSON escapes only the first block of control characters by itself. */
export function printableJson(value: unknown): string {
  const escape = (found: string) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}]/gu, escape);
}

export function say(sentence: string): void {
  process.stderr.write(`${printable(sentence)}\n`);
}

/** False if it did not all go out. The stream's own listener reports why. */
export function written(output: Uint8Array | string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(output, (error) => resolve(!error)));
}

/** Opened by name, since standard input is usually the paste. */
function openKeyboard(): tty.ReadStream | null {
  if (!process.stderr.isTTY) return null;
  try {
    return new tty.ReadStream(
      fs.openSync(process.platform === 'win32' ? 'CONIN$' : '/dev/tty', 'r+'),
    );
  } catch {
    return null;
  }
}

/** Null when there is nobody to ask. */
export async function ask(question: string, { hidden = false } = {}): Promise<string | null> {
  const input = openKeyboard();
  if (!input) return null;
  const output = hidden ? new Writable({ write: (_chunk, _, done) => done() }) : process.stderr;
  const lines = readline.createInterface({ input, output, terminal: true, historySize: 0 });
  if (hidden) process.stderr.write(question);
  const answer = await new Promise<string | undefined>((resolve) => {
    lines.on('close', () => resolve(undefined)).question(question, resolve);
  });
  lines.close();
  input.destroy();
  if (hidden || answer === undefined) process.stderr.write('\n');
  if (answer === undefined) throw new Failure('Cancelled.');
  return answer;
}

export const isYes = (answer: string) => /^y(?:es)?$/i.test(answer.trim());

/** Null when there is nobody to ask. */
export async function confirm(question: string): Promise<boolean | null> {
  const answer = await ask(`${question} [y/N] `);
  return answer === null ? null : isYes(answer);
}

function sendable(typed: string): string {
  try {
    const password = typedPassword(typed);
    if (password !== null) return password;
  } catch (error) {
    if (isPastewellError(error)) throw new Failure(error.message, 'usage');
  }
  throw new Failure('The password is empty. Type one.', 'usage');
}

function nobodyToAsk(exit: Failure['exit']): Failure {
  return new Failure(
    'The password cannot be asked for without a terminal. Set PASTEWELL_PASSWORD.',
    exit,
  );
}

/** For use before a pipe is read, whose text would otherwise be lost. */
export function requirePasswordSource(): void {
  if (environment.password !== undefined) sendable(environment.password);
  else if (!process.stderr.isTTY) throw nobodyToAsk('usage');
}

/** Never an argument, where the shell's history and `ps` would show it. */
export async function pastePassword({ isNew = false, what = 'the paste' }): Promise<string> {
  if (environment.password !== undefined) return sendable(environment.password);
  const typed = await ask(`Password for ${what}: `, { hidden: true });
  if (typed === null) throw nobodyToAsk(isNew ? 'usage' : 'denied');
  if (isNew && typed !== (await ask('Once more: ', { hidden: true }))) {
    // Failing would lose what was piped in.
    say('The two passwords differ. Try again.');
    return pastePassword({ isNew });
  }
  return sendable(typed);
}
