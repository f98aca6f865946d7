import { chardet } from 'jschardet';
import { KIB } from '../units/size';
import { findCharset, isWide } from './names';
import { headOf, isCleanWideText, looksBinary } from './unicode';

/** The time that a guess takes grows with this. */
const SAMPLE_BYTES = 4 * KIB;
/** How much ASCII is kept on each side of a letter beyond it. */
const CONTEXT_BYTES = 16;
/** Windows-1252 is by far the most common, so it wins with this share of the best score. */
const CLOSE_SHARE = 2 / 3;

/** jschardet's names for the encodings that it may choose, where browsers know them by another. */
const RENAMED: Record<string, string> = {
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp874: 'windows-874',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  euc_jis_2004: 'euc-jp',
  big5hkscs: 'big5',
};
const CANDIDATES = [
  ...Object.keys(RENAMED),
  ...'gb18030 cp1250 cp1252 cp1254 cp1257 iso8859-2'.split(' '),
];
/** Offered only where there is a word of such letters, or `déjà vu` would be read as Cyrillic. */
const OTHER_ALPHABETS =
  'cp1251 cp1253 cp1255 cp1256 cp866 koi8-r koi8-u iso8859-5 iso8859-6 iso8859-7 iso8859-8'.split(
    ' ',
  );

/** jschardet is misled by pages of ASCII, and takes colour codes for binary, so it sees neither. */
function lettersOf(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  for (let at = 0, copied = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if ((bytes[at] ?? 0) < 0x80) continue;
    const from = Math.max(copied, at - CONTEXT_BYTES);
    copied = at + 1 + CONTEXT_BYTES;
    sample.push(...bytes.subarray(from, copied));
  }
  return Uint8Array.from(sample, (byte) => Math.max(byte, 0x20));
}

/** The likeliest encoding of bytes that are not UTF-8 and have no mark, or null if they are binary. */
export function guessCharset(bytes: Uint8Array): string | null {
  const isNarrow = !looksBinary(headOf(bytes));
  const sample = isNarrow ? lettersOf(bytes) : bytes.subarray(0, SAMPLE_BYTES);
  const hasWord = /[^\0-\x7f]{3}/.test(String.fromCharCode(...sample));
  const ranked = chardet.detectAll(sample, {
    includeEncodings: hasWord ? [...CANDIDATES, ...OTHER_ALPHABETS] : CANDIDATES,
    compatNames: false,
    ignoreThreshold: true,
  });
  const close = (ranked[0]?.confidence ?? 0) * CLOSE_SHARE;
  const { encoding } =
    ranked.find((it) => it.encoding === 'cp1252' && it.confidence >= close) ?? ranked[0] ?? {};
  const charset = encoding && findCharset(RENAMED[encoding] ?? encoding);
  if (isNarrow) return charset ?? 'windows-1252';
  if (!charset || !isWide(charset)) return null;
  return isCleanWideText(new TextDecoder(charset).decode(sample)) ? charset : null;
}
