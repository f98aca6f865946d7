// What counts as text, and as UTF-8. This needs no tables, so the browser can afford it.
import { KIB } from '../units/size';

/** Whether a file is binary is judged by this much of its start. */
export const HEAD_BYTES = 16 * KIB;
const STEP_BYTES = 64 * KIB;
const ENOUGH_CHARACTERS = 4096;
/** So many damaged bytes, or runs of NULs, never keep a text from being UTF-8. */
const A_FEW = 4;

/** UTF-32 comes first, since its little-endian mark starts like UTF-16's. */
const BYTE_ORDER_MARKS: [string, number[]][] = [
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
  ['utf-8', [0xef, 0xbb, 0xbf]],
];

/** Tabs, line ends, bells, backspaces and colour codes are at home in a log, and do not count. */
const STRAY_CONTROLS = /[\x01-\x06\x0e-\x1a\x1c-\x1f]+/g;
const STRAY_CONTROLS_OR_NULS = /[\0-\x06\x0e-\x1a\x1c-\x1f]+/g;

const count = (text: string, pattern: RegExp) => text.length - text.replace(pattern, '').length;

export const headOf = (bytes: Uint8Array) =>
  new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));

/** One byte in eleven of random or compressed data is a stray control. */
export function looksBinary(head: string): boolean {
  return (
    count(head, STRAY_CONTROLS) > Math.max(1, head.length / 50) ||
    count(head, /\0+/g) > Math.max(4, head.length / 10)
  );
}

/** Read as UTF-16 or UTF-32, binary data has few controls, but soon has something that no text has. */
export function isCleanWideText(head: string): boolean {
  return !/[\p{Cn}\p{Co}\ufffd\0-\x06\x10-\x19]/u.test(head.slice(0, -1));
}

export function markedCharset(bytes: Uint8Array): string | null {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  return marked?.[0] ?? null;
}

export function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * Beyond ASCII, damaged UTF-8 has whole characters, and no more broken ones than that or a few. Other
 * encodings rarely form any. A sample of so many whole steps, such as a file's first MiB, may end in a character.
 */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const decoder = new TextDecoder();
  let [beyondAscii, broken] = [0, 0];
  for (let at = 0; at < bytes.length && beyondAscii < ENOUGH_CHARACTERS; at += STEP_BYTES) {
    const step = bytes.subarray(at, at + STEP_BYTES);
    const text = decoder.decode(step, { stream: step.length === STEP_BYTES });
    beyondAscii += count(text, /[^\0-\x7f]+/g);
    broken += count(text, /\ufffd+/g);
  }
  const whole = beyondAscii - broken;
  return broken <= (whole && Math.max(whole, A_FEW));
}

/** UTF-16 can be valid UTF-8, but then about every second byte is a NUL or a control. */
export function isUtf8Text(bytes: Uint8Array): boolean {
  // A log that was truncated while open starts with as many NULs as it had bytes.
  const start = bytes.findIndex((byte) => byte !== 0);
  if (start < 0) return bytes.length <= 32;
  const head = headOf(bytes.subarray(start));
  const runs = head.match(STRAY_CONTROLS_OR_NULS) ?? [];
  // A few runs of NULs, however long, are holes in a log.
  const controls = runs.length > A_FEW ? runs.join('').length : count(head, STRAY_CONTROLS);
  if (controls > Math.max(32, head.length / 2)) return false;
  if (runs.length > Math.max(A_FEW, head.length / 3)) return false;
  return isUtf8(bytes) || (!looksBinary(head.replaceAll('\0', '')) && isDamagedUtf8(bytes));
}

/** ASCII in UTF-16 with no mark, as `cmd /u` writes it, would otherwise pass for UTF-8 with NULs. */
function wideAsciiCharset(bytes: Uint8Array): string | null {
  const head = headOf(bytes);
  if (/^(?:[\t-\r\x1b -~]\0){4,}$/.test(head)) return 'utf-16le';
  return /^(?:\0[\t-\r\x1b -~]){4,}$/.test(head) ? 'utf-16be' : null;
}

/** The encoding of text that needs no guess. */
export function unicodeCharset(bytes: Uint8Array): string | null {
  return markedCharset(bytes) ?? wideAsciiCharset(bytes) ?? (isUtf8Text(bytes) ? 'utf-8' : null);
}
