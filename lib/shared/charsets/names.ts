/** What a paste can be in. The server and browsers decode each of these under this name. */
export const CHARSETS = `utf-8 utf-16le utf-16be utf-32le utf-32be
  windows-874 windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 windows-1255
  windows-1256 windows-1257 windows-1258 iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6
  iso-8859-7 iso-8859-8 iso-8859-10 iso-8859-13 iso-8859-14 iso-8859-15 iso-8859-16
  koi8-r koi8-u ibm866 shift_jis euc-jp euc-kr gbk gb18030 big5`.split(/\s+/);

export const EXPECTED_CHARSET = `expected one of ${CHARSETS.join(', ')}.`;

/** Takes the other names that browsers know too, such as `latin1`, `cp1251` and `sjis`. */
export function findCharset(label: string): string | null {
  const name = label.trim().toLowerCase();
  if (CHARSETS.includes(name)) return name;
  try {
    const { encoding } = new TextDecoder(name);
    return CHARSETS.includes(encoding) ? encoding : null;
  } catch {
    return null;
  }
}

export function isWide(charset: string | null): boolean {
  return /^utf-(?:16|32)/.test(charset ?? '');
}
