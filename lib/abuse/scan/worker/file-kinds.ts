const SAMPLE_BYTES = 96;

function startsWith(bytes: Buffer, hex: string): boolean {
  return bytes.toString('hex', 0, hex.length / 2) === hex;
}

export function compressionOf(bytes: Buffer): 'gzip' | 'zlib' | null {
  if (startsWith(bytes, '1f8b08')) return 'gzip';
  return bytes[0] === 0x78 && [0x01, 0x9c, 0xda].includes(bytes[1] ?? 0) ? 'zlib' : null;
}

/** PE, ELF or 64-bit Mach-O. */
export function isExecutable(bytes: Buffer): boolean {
  if (bytes.length < 128) return false;
  if (startsWith(bytes, '7f454c46') || startsWith(bytes, 'cffaedfe')) return true;
  return (
    startsWith(bytes, '4d5a') && startsWith(bytes.subarray(bytes.readUInt32LE(60)), '50450000')
  );
}

function isPrintable(byte: number): boolean {
  return (byte >= 0x20 && byte < 0x7f) || (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b;
}

function utf16Of(sample: Buffer): string | null {
  if (startsWith(sample, 'fffe')) return 'utf-16le';
  if (startsWith(sample, 'feff')) return 'utf-16be';
  let [little, big] = [0, 0];
  for (let at = 0; at + 1 < sample.length; at += 2) {
    const [first = 0, second = 0] = [sample[at], sample[at + 1]];
    if (second === 0 && isPrintable(first)) little++;
    if (first === 0 && isPrintable(second)) big++;
  }
  if (Math.max(little, big) <= sample.length * 0.35) return null;
  return little > big ? 'utf-16le' : 'utf-16be';
}

/**
 * Judged by the first bytes alone, unlike `detectCharset`, since one lock file asks this of
 * hundreds of checksums. Null for what is not text.
 */
export function sniffCharset(bytes: Buffer): string | null {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const wide = utf16Of(sample);
  if (wide) return wide;
  const text = sample.toString('utf8');
  let odd = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0xfffd || (code < 0x80 && !isPrintable(code))) odd++;
  }
  return odd <= text.length / 10 ? 'utf-8' : null;
}
