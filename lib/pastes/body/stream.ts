// What the row of a live paste keeps in its `stream` column.
import type { Paste } from '@/lib/infra/db/database';

/** The end of its key, its length, and its CRC-32. */
export type Chunk = [suffix: string, size: number, crc: number];

export interface Stream {
  /** How the keys of its chunks start. */
  prefix: string;
  /** In order. Those that are full come first. */
  chunks: Chunk[];
  /** A scan is queued that will see whatever is appended until this time. */
  scanCovers: number;
  /** Its maker named no encoding, so it is detected when the paste is sealed. */
  guessesCharset: boolean;
}

/** Every reader of a paste asks about the same row. */
const parsed = new WeakMap<object, Stream>();

export function streamOf(paste: Pick<Paste, 'stream'>): Stream {
  if (paste.stream === null) throw new Error('The paste has no chunks.');
  const stream = parsed.get(paste) ?? (JSON.parse(paste.stream) as Stream);
  parsed.set(paste, stream);
  return stream;
}

export const keyOfChunk = ({ prefix }: Stream, [suffix]: Chunk) => prefix + suffix;

export function chunkKeysOf(paste: Pick<Paste, 'stream'>): string[] {
  if (paste.stream === null) return [];
  const stream = streamOf(paste);
  return stream.chunks.map((chunk) => keyOfChunk(stream, chunk));
}

/** Its bytes are in chunks, whether or not it has ended. */
export function isUnsealed<Row extends Pick<Paste, 'sealAt'>>(
  paste: Row,
): paste is Row & { sealAt: Date } {
  return paste.sealAt !== null;
}
