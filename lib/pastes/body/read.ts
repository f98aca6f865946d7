import { Readable as NodeStream } from 'node:stream';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { ByteRange } from '@/lib/infra/blobs/blob-store';
import {
  type Chunks,
  collected,
  sliced,
  through,
  toWebStream,
} from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { joinGzip } from '@/lib/infra/gzip-blocks';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { KIB } from '@/lib/shared/units/size';
import { stillActive } from '../access';
import { allows } from '../audience';
import type { PasteServices } from '../services';
import { needsSums } from './blocks';
import { checked, checksumOf, damaged, isGzipped } from './body';
import { readChunks } from './chunks';
import type { Blocks, Readable } from './manifest';
import { openFile } from './read-file';
import { isUnsealed } from './stream';

const gunzip = promisify(zlib.gunzip);

/** Up to this size a body inflates in less time than the trip to the thread pool would take. */
const INFLATE_INLINE_BYTES = 64 * KIB;
/** Up to this size the plain bytes are cached too. Above it each reader gets a stream. */
const MAX_PLAIN_RENDITION_BYTES = 256 * KIB;
const STREAM_CHUNK_BYTES = 64 * KIB;

export type PlainBody = Uint8Array | ReadableStream<Uint8Array>;

export interface Reading {
  range?: ByteRange;
  /** For a job, an export or a moderator, who must not push out of the cache what people are reading. */
  uncached?: boolean;
}

const sharedCacheFor = ({ sharedCache }: PasteServices, paste: Paste) =>
  allows(paste).cacheable ? sharedCache : null;

export function cacheGzip(services: PasteServices, paste: Paste, stored: Uint8Array): void {
  services.cache.keepRendition(paste, 'gzip', { bytes: stored });
  void sharedCacheFor(services, paste)?.offerBody(paste, stored);
}

export const missing = () => new Error('The body of a paste is missing from the store.');

async function fromStore({ blobs, stores, log }: PasteServices, paste: Paste): Promise<Uint8Array> {
  const { bodyKey } = paste;
  const bytes = bodyKey === null ? null : await blobs.get(bodyKey);
  if (bodyKey === null || bytes === null) throw missing();
  if (checksumOf(bytes) === paste.bodyCrc32) return bytes;
  const copy = await stores.replica?.get(bodyKey);
  if (!copy) throw damaged();
  log.warn({ paste: pasteRef(paste.id), error: damaged() }, 'A copy of a body failed a read');
  return checked(copy, paste);
}

async function fromRedisOrStore(services: PasteServices, paste: Paste): Promise<Uint8Array> {
  const shared = sharedCacheFor(services, paste);
  const kept = shared && (await shared.findBody(paste));
  if (kept && checksumOf(kept) === paste.bodyCrc32) return kept;
  const bytes = await fromStore(services, paste);
  void shared?.offerBody(paste, bytes);
  return bytes;
}

/** A paste may end, and even be swept, while its body is on the way. Then it is gone, not faulty. */
export async function cached(
  services: PasteServices,
  paste: Paste,
  name: string,
  load: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const kept = services.cache.keptRendition(paste, name);
  if (kept) return kept.bytes;
  try {
    return (await services.cache.rendition(paste, name, async () => ({ bytes: await load() })))
      .bytes;
  } finally {
    await stillActive(services, paste.id);
  }
}

/** Sets a file's renditions apart from those of the paste's other files. */
export const suffixOf = ({ part }: Readable) => (part ? ` ${part.at}` : '');

function cutOut(stored: Uint8Array, { at, length, crc }: Blocks, size: number): Uint8Array {
  return joinGzip([stored.subarray(at, at + length)], { crc, size });
}

/** Only for a body that `isGzipped`. */
export async function gzipOf(
  services: PasteServices,
  paste: Readable,
  { uncached }: Pick<Reading, 'uncached'> = {},
): Promise<Uint8Array> {
  const { part, size } = paste;
  if (part) {
    const { whole } = part;
    const cut = async () =>
      cutOut(await (whole.fetched ??= gzipOf(services, whole.paste, { uncached })), part, size);
    return uncached ? cut() : cached(services, paste, `gzip${suffixOf(paste)}`, cut);
  }
  if (!uncached) return cached(services, paste, 'gzip', () => fromRedisOrStore(services, paste));
  return services.cache.keptRendition(paste, 'gzip')?.bytes ?? fromStore(services, paste);
}

async function inflate(stored: Uint8Array, { size }: Paste): Promise<Buffer> {
  const options = { chunkSize: Math.max(size + 1, KIB) };
  return size <= INFLATE_INLINE_BYTES ? zlib.gunzipSync(stored, options) : gunzip(stored, options);
}

async function streamFile(services: PasteServices, paste: Paste, range?: ByteRange) {
  const { bodyKey } = paste;
  try {
    if (bodyKey === null) throw missing();
    return await openFile(services, { ...paste, bodyKey }, range);
  } catch (error) {
    await stillActive(services, paste.id);
    throw error;
  }
}

/** Its chunks can be merged, or sealed into one body, while they are being read. */
async function* readUnsealed(services: PasteServices, row: Paste, { start, end }: ByteRange) {
  let paste = row;
  while (isUnsealed(paste)) {
    for await (const bytes of readChunks(services, paste, { start, end })) {
      start += bytes.length;
      yield bytes;
    }
    if (start > end) return;
    const [current] = await services.db.findPastes([paste.id]);
    if (!current || current.version === paste.version || !current.bodyKey) throw missing();
    paste = current;
  }
  yield* await streamBody(services, paste, { range: { start, end }, uncached: true });
}

/** The bytes as they were pasted, or a range of them. Damage cuts the stream, or fails here if it can. */
export async function streamBody(
  services: PasteServices,
  paste: Readable,
  reading: Reading = {},
): Promise<Chunks> {
  const { range } = reading;
  if (isUnsealed(paste)) {
    const chunks = readUnsealed(services, paste, range ?? { start: 0, end: paste.size - 1 });
    return NodeStream.from(chunks, { objectMode: false });
  }
  if (!isGzipped(paste)) return streamFile(services, paste, range);
  const stored = await gzipOf(services, paste, reading);
  const plain = zlib.createGunzip({ chunkSize: STREAM_CHUNK_BYTES }).end(stored);
  return range ? through(plain, (chunks) => sliced(chunks, range)) : plain;
}

/**
 * Throws if `streamBody` would fail part way, for a reader that cannot take back what it has begun.
 * It reads for `withinMs` at most.
 */
export async function checkAhead(services: PasteServices, paste: Readable, withinMs: number) {
  if (!needsSums(paste)) return;
  const until = performance.now() + withinMs;
  for await (const _part of await streamFile(services, paste)) if (performance.now() > until) break;
}

export const isStreamed = (paste: Readable) =>
  !isGzipped(paste) || paste.size > MAX_PLAIN_RENDITION_BYTES;

/** All the bytes as they were pasted: in memory if they are few, and otherwise as a stream. */
export async function plainBody(services: PasteServices, paste: Readable): Promise<PlainBody> {
  if (isStreamed(paste)) return toWebStream(await streamBody(services, paste));
  return cached(services, paste, `plain${suffixOf(paste)}`, async () =>
    inflate(await gzipOf(services, paste), paste),
  );
}

/** At most the first `limit` bytes, without reading the rest of a large body. */
export async function bodyStart(
  services: PasteServices,
  paste: Readable,
  limit: number,
  { uncached }: Pick<Reading, 'uncached'> = {},
): Promise<Buffer> {
  if (isGzipped(paste) && paste.size <= INFLATE_INLINE_BYTES)
    return (await inflate(await gzipOf(services, paste, { uncached }), paste)).subarray(0, limit);
  const range = limit < paste.size ? { start: 0, end: limit - 1 } : undefined;
  return collected(await streamBody(services, paste, { range, uncached }));
}

/** Up to `limit` bytes for another thread, which can inflate them itself. */
export async function bodyForWorker(services: PasteServices, paste: Readable, limit: number) {
  const gzipped = isGzipped(paste) && paste.size < limit;
  const reading = { uncached: true };
  const bytes = await (gzipped
    ? gzipOf(services, paste, reading)
    : bodyStart(services, paste, limit, reading));
  return { bytes, gzipped };
}
