// What counts as text, and as UTF-8. This needs no tables, so the browser can afford it.
import { KIB } from '../units/size';

/** Whether a file is binary is judged by this much of its start. */
export const HEAD_BYTES = 16 * KIB;
const STEP_BYTES = 64 * KIB;
const ENOUGH_CHARACTERS = 4096;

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
 * Beyond ASCII, damaged UTF-8 has at least as many whole characters as broken ones. Other encodings
 * rarely form any. A sample of so many whole steps, such as a file's first MiB, may end in a character.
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
  return broken <= beyondAscii - broken;
}

/** UTF-16 can be valid UTF-8, but then about every second byte is a NUL or a control. */
export function isUtf8Text(bytes: Uint8Array): boolean {
  const head = headOf(bytes);
  const runs = head.match(STRAY_CONTROLS_OR_NULS) ?? [];
  if (runs.length > Math.max(4, head.length / 3)) return false;
  if (runs.join('').length > Math.max(32, head.length / 2)) return false;
  return isUtf8(bytes) || (!looksBinary(head.replaceAll('\0', '')) && isDamagedUtf8(bytes));
}

/** The encoding of text that needs no guess. */
export function unicodeCharset(bytes: Uint8Array): string | null {
  return markedCharset(bytes) ?? (isUtf8Text(bytes) ? 'utf-8' : null);
}
