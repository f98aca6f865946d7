// Bytes as a text to search, in which every character can be traced back to its bytes. An ordinary
// decoder loses that wherever the bytes are damaged.
import { isWide } from '../charsets/names';

export interface Reading {
  /** Unless it is the last of the bytes, it stops before a character that may be cut short. */
  read(bytes: Uint8Array, isLast: boolean): string;
  /** How many bytes part of such a text was read from. */
  byteLength(text: string): number;
  encodeAscii(text: string): Uint8Array;
}

function fromUnits(units: Uint16Array | number[]): string {
  let text = '';
  for (let at = 0; at < units.length; at += 4096)
    text += Reflect.apply(String.fromCharCode, null, units.slice(at, at + 4096)) as string;
  return text;
}

const latin1 = (bytes: Uint8Array) => fromUnits(Uint16Array.from(bytes));

function encodeAscii(text: string, width = 1, offset = 0): Uint8Array {
  const bytes = new Uint8Array(text.length * width);
  for (let at = 0; at < text.length; at++) bytes[at * width + offset] = text.charCodeAt(at);
  return bytes;
}

const UTF8_CHARACTER = String.raw`[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{2}`;
const BEYOND_ASCII = new RegExp(String.raw`((?:${UTF8_CHARACTER}){1,1024})|[\x80-\xff]`, 'g');
const UNFINISHED_UTF8 = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A byte that is not UTF-8 is read as a lone surrogate, as in Python. */
const UTF8: Reading = {
  read(all, isLast) {
    const unfinished = isLast ? null : UNFINISHED_UTF8.exec(latin1(all.subarray(-3)));
    const bytes = all.subarray(0, all.length - (unfinished?.[0].length ?? 0));
    try {
      return strictUtf8.decode(bytes);
    } catch {
      return latin1(bytes).replace(BEYOND_ASCII, (found, whole: string | undefined, at: number) =>
        whole
          ? strictUtf8.decode(bytes.subarray(at, at + whole.length))
          : String.fromCharCode(0xdc00 + found.charCodeAt(0)),
      );
    }
  },
  byteLength(text) {
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      // The first half of a pair counts three, since any second half counts one.
      length += unit < 0x80 || (unit & 0xfc00) === 0xdc00 ? 1 : unit < 0x800 ? 2 : 3;
    }
    return length;
  },
  encodeAscii,
};

/** One character for each unit. A search needs none of those beyond U+FFFF. */
function wideReading(width: 2 | 4, isLittle: boolean): Reading {
  return {
    read(bytes) {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const units = new Uint16Array(Math.floor(bytes.length / width));
      for (let at = 0; at < units.length; at++) {
        units[at] =
          width === 2
            ? view.getUint16(at * 2, isLittle)
            : Math.min(view.getUint32(at * 4, isLittle), 0xfffd);
      }
      return fromUnits(units);
    },
    byteLength: (text) => text.length * width,
    encodeAscii: (text) => encodeAscii(text, width, isLittle ? 0 : width - 1),
  };
}

/** The second byte of these may be that of `\`, `@` or a letter. At the end of a text, it may be missing. */
const GB = /[\x81-\xfe](?:[\x40-\xfe]|\d[\x81-\xfe]\d|((?:\d[\x81-\xfe]?)?$))/g;
const PAIRS = /[\x81-\xfe](?:[\x40-\xfe]|($))/g;
const LONG_CHARACTERS: Record<string, RegExp> = {
  shift_jis: /[\x81-\x9f\xe0-\xfc](?:[\x40-\xfc]|($))|[\xa1-\xdf]/g,
  'euc-jp': /[\x8e-\xfe]/g,
  'euc-kr': PAIRS,
  big5: PAIRS,
  gbk: GB,
  gb18030: GB,
};

/** One character for each byte. Each byte of a long character is read as some Chinese letter. */
function eastAsianReading(longCharacter: RegExp): Reading {
  const read: Reading['read'] = (bytes, isLast) =>
    latin1(bytes).replace(longCharacter, (found, missing: unknown) => {
      if (typeof missing === 'string' && !isLast) return '';
      return fromUnits(Array.from(found, (byte) => 0x4e00 + byte.charCodeAt(0)));
    });
  return { read, byteLength: (text) => text.length, encodeAscii };
}

function singleByteReading(charset: string): Reading {
  // Node lacks this one, whose letters lie about where the other's do.
  const decoder = new TextDecoder(charset === 'iso-8859-16' ? 'iso-8859-2' : charset);
  return { read: (bytes) => decoder.decode(bytes), byteLength: (text) => text.length, encodeAscii };
}

export function readingOf(charset: string): Reading {
  if (charset === 'utf-8') return UTF8;
  if (isWide(charset)) return wideReading(charset.includes('16') ? 2 : 4, charset.endsWith('le'));
  const longCharacter = LONG_CHARACTERS[charset];
  return longCharacter ? eastAsianReading(longCharacter) : singleByteReading(charset);
}
