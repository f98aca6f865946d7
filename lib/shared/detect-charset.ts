import { analyse } from 'chardet';
import { decodeText, isUtf8 } from './decode-text';

const SAMPLE_BYTES = 16 * 1024;
const LEGACY_SAMPLE_BYTES = 4 * 1024;

/** UTF-32 comes first, since its little-endian mark starts like UTF-16's. */
const BYTE_ORDER_MARKS: [string, number[]][] = [
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
  ['utf-8', [0xef, 0xbb, 0xbf]],
];

/** chardet's names for the legacy encodings that browsers decode, by how their text looks. */
const LATIN = /^(?:windows-125[04]|iso-8859-[29])$/;
const OTHER_SCRIPTS =
  /^(?:shift_jis|euc-jp|euc-kr|big5|gb18030|koi8-r|windows-(?:874|125[1356])|iso-8859-[5-8])$/;
/** With less confidence than this, Western European text is taken for Central European. */
const MIN_LATIN_CONFIDENCE = 30;
const MIN_LATIN_LETTERS = 8;

function count(text: string, pattern: RegExp): number {
  return text.length - text.replace(pattern, '').length;
}

/** Without a mark, UTF-16 shows by the zero half of every ASCII character. */
function unmarkedUtf16(sample: Uint8Array): string | null {
  if (sample.length < 4 || sample.length % 2 !== 0) return null;
  let [even, odd] = [0, 0];
  for (let at = sample.indexOf(0); at >= 0; at = sample.indexOf(0, at + 1)) {
    if (at % 2 === 0) even++;
    else odd++;
  }
  if (Math.max(even, odd) < Math.max(2, sample.length / 5)) return null;
  if (Math.min(even, odd) > Math.max(even, odd) / 20) return null;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** Tabs, line ends, bells, backspaces and colour codes are at home in a log, and do not count. */
const STRAY_CONTROLS = /[\x01-\x06\x0e-\x1a\x1c-\x1f]/g;

function looksBinary(sample: string, wellFormed: boolean): boolean {
  const nuls = count(sample, /\0/g);
  const strays = count(sample, STRAY_CONTROLS);
  if (wellFormed) return nuls + strays > Math.max(32, sample.length / 2);
  // One byte in eleven of random or compressed data is a stray control.
  return strays > Math.max(1, sample.length / 50) || nuls > Math.max(4, sample.length / 10);
}

/** In other scripts UTF-16 has few zeroes, but reads as clean lines or words, which binary does not. */
function cleanAsUtf16(sample: Uint8Array): string | null {
  const readsCleanly = (charset: string) => {
    const text = decodeText(sample, charset).slice(0, -1);
    return /[ \n]/.test(text) && !/[\p{Cn}\p{Co}\ufffd]|[^\P{Cc}\t\r\n]/u.test(text);
  };
  return sample.length % 2 === 0 ? (['utf-16le', 'utf-16be'].find(readsCleanly) ?? null) : null;
}

/** The part of a text that is not plain ASCII may start anywhere. */
function firstNonAscii(bytes: Uint8Array): Uint8Array {
  let at = 0;
  while (at < bytes.length && (bytes[at] ?? 0) < 0x80) at++;
  return bytes.subarray(Math.max(0, at - 256), at + LEGACY_SAMPLE_BYTES);
}

function legacyCharset(bytes: Uint8Array): string {
  const sample = firstNonAscii(bytes);
  const asUtf8 = decodeText(sample, 'utf-8');
  const broken = count(asUtf8, /\ufffd/g);
  // UTF-8 that was cut short, or has the odd stray byte.
  if (count(asUtf8, /[^\0-\x7f]/g) - broken >= 2 * broken) return 'utf-8';

  // Accented letters stand alone among ASCII ones; other scripts come in runs.
  const asLatin = decodeText(sample, 'windows-1252');
  const high = count(asLatin, /[^\0-\x7f]/g);
  const isLatin = count(asLatin, /[^\0-\x7f]{3,}/g) < high / 3;
  const ranked = analyse(sample).map((match) => ({ ...match, name: match.name.toLowerCase() }));
  if (!isLatin) return ranked.find(({ name }) => OTHER_SCRIPTS.test(name))?.name ?? 'windows-1252';

  const [best] = ranked;
  const sure = best && best.confidence >= MIN_LATIN_CONFIDENCE && high >= MIN_LATIN_LETTERS;
  return sure && (LATIN.test(best.name) || OTHER_SCRIPTS.test(best.name))
    ? best.name
    : 'windows-1252';
}

/** The encoding that some bytes are text in, or null when they are not text. */
export function detectCharset(bytes: Uint8Array): string | null {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  const unicode = marked?.[0] ?? unmarkedUtf16(sample) ?? (isUtf8(bytes) ? 'utf-8' : null);
  if (looksBinary(decodeText(sample, unicode ?? 'utf-8'), unicode !== null))
    return cleanAsUtf16(sample);
  return unicode ?? legacyCharset(bytes);
}
