import { CHARSETS } from '@/lib/shared/charsets/names';

/** Few people know an encoding by its number, but they know what language a text is in. */
const SCRIPTS: Record<string, RegExp> = {
  Unicode: /^utf/,
  'Western European': /-(?:1252|15)$/,
  'Central European': /-(?:1250|2|16)$/,
  Cyrillic: /-(?:1251|5)$|^koi8|^ibm/,
  'Baltic and Nordic': /-(?:1257|4|10|13)$/,
  Greek: /-(?:1253|7)$/,
  Turkish: /-(?:1254|3)$/,
  Hebrew: /-(?:1255|8)$/,
  Arabic: /-(?:1256|6)$/,
  Chinese: /^gb|^big5/,
  Japanese: /jis|jp/,
  Korean: /kr/,
  Thai: /874/,
  Vietnamese: /1258/,
  Celtic: /-14$/,
};

const scriptOf = (charset: string) =>
  Object.keys(SCRIPTS).find((script) => SCRIPTS[script]?.test(charset));

const option = (charset: string) => (
  <option key={charset} value={charset}>
    {charset.toUpperCase()}
  </option>
);

/** An older paste's encoding may be one that is no longer offered. */
export function EncodingOptions({ current }: { current: string }) {
  return (
    <>
      {!CHARSETS.includes(current) && option(current)}
      {Object.keys(SCRIPTS).map((script) => (
        <optgroup key={script} label={script}>
          {CHARSETS.filter((charset) => scriptOf(charset) === script).map(option)}
        </optgroup>
      ))}
    </>
  );
}
