export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

const UNITS = new Map([
  ['', 1],
  ['b', 1],
  ['kb', 1e3],
  ['mb', 1e6],
  ['gb', 1e9],
  ['tb', 1e12],
  ['kib', KIB],
  ['mib', MIB],
  ['gib', GIB],
  ['tib', 1024 * GIB],
]);

/** Reads `524288`, `512KiB` or `1.5 MB` as bytes. */
export function parseSize(text: string): number | null {
  const match = /^(\d{1,16}(?:\.\d{1,3})?) ?([a-z]*)$/i.exec(text.trim());
  const unit = match && UNITS.get((match[2] ?? '').toLowerCase());
  return match && unit ? Math.floor(Number(match[1]) * unit) : null;
}

export function formatSize(bytes: number): string {
  if (bytes < KIB) return bytes === 1 ? '1 byte' : `${bytes} bytes`;
  const [unit, name] = bytes < MIB ? [KIB, 'KiB'] : bytes < GIB ? [MIB, 'MiB'] : [GIB, 'GiB'];
  return `${Number((bytes / unit).toFixed(1))} ${name}`;
}

/** A limit that a program may need to the byte. */
export const formatLimit = (bytes: number) =>
  bytes < KIB ? formatSize(bytes) : `${formatSize(bytes)} (${bytes} bytes)`;
