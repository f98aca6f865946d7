// A body is gzipped once, when it is pasted, and stored and cached in that form. An uploaded file is
// too large for that: it is stored as it is, and streamed past the cache.
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { ByteRange } from '@/lib/infra/blobs/blob-store';
import {
  type Chunks,
  collected,
  sliced,
  through,
  toWebStream,
  verified,
} from '@/lib/infra/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { andThen, type MaybePromise } from '@/lib/infra/maybe-promise';
import type { Services } from '@/lib/infra/services';
import { KIB } from '@/lib/shared/size';
import { stillLive } from './access';
import { isProtected } from './audience';

const gzip = promisify(zlib.gzip);
const gunzip = promisify(zlib.gunzip);

/** On source text it takes three quarters of the time of the usual 6, and comes out 1% larger. */
const GZIP_LEVEL = 5;
/** Up to this size the plain bytes are cached too. Above it each reader gets a stream. */
const MAX_PLAIN_FORM_BYTES = 256 * KIB;
const STREAM_CHUNK_BYTES = 64 * KIB;

export type PlainBody = Uint8Array | ReadableStream<Uint8Array>;

const checksum = (stored: Uint8Array) => zlib.crc32(stored) | 0;

/** Each chunk of output is a trip to the thread pool and back. */
const chunkFor = (size: number) => Math.min(Math.max(size >> 1, KIB), 256 * KIB);

export async function packBody(bytes: Uint8Array, compressible: boolean) {
  const stored = await gzip(bytes, {
    level: compressible ? GZIP_LEVEL : 0,
    chunkSize: chunkFor(bytes.length),
  });
  return { stored, crc32: checksum(stored) };
}

/** The text of a protected paste is kept in as few places as can be. */
const sharedCacheFor = ({ sharedCache }: Services, paste: Paste) =>
  isProtected(paste) ? null : sharedCache;

export function cacheStoredBody(services: Services, paste: Paste, stored: Uint8Array): void {
  services.cache.keepForm(paste, 'gzip', { bytes: stored });
  void sharedCacheFor(services, paste)?.offerBody(paste, stored);
}

async function fromStore({ blobs }: Services, paste: Paste): Promise<Uint8Array> {
  const bytes = paste.bodyKey === null ? null : await blobs.get(paste.bodyKey);
  if (bytes === null) throw new Error('The body of a live paste is missing from the store.');
  if (checksum(bytes) !== paste.bodyCrc32) throw new Error('A stored body fails its checksum.');
  return bytes;
}

async function loadStored(services: Services, paste: Paste) {
  const shared = sharedCacheFor(services, paste);
  const kept = shared && (await shared.findBody(paste));
  if (kept && checksum(kept) === paste.bodyCrc32) return { bytes: kept };
  const bytes = await fromStore(services, paste);
  void shared?.offerBody(paste, bytes);
  return { bytes };
}

/** A paste may end, and even be swept, while its body is on the way. Then it is gone, not faulty. */
function formOfLive(
  services: Services,
  paste: Paste,
  name: string,
  make: () => Promise<{ bytes: Uint8Array }>,
) {
  const form = services.cache.form(paste, name, make);
  if (!(form instanceof Promise)) return form.bytes;
  return form.then(
    ({ bytes }) => andThen(stillLive(services, paste.id), () => bytes),
    (error: unknown) => andThen(stillLive(services, paste.id), () => Promise.reject(error)),
  );
}

export function storedBody(services: Services, paste: Paste): MaybePromise<Uint8Array> {
  return formOfLive(services, paste, 'gzip', () => loadStored(services, paste));
}

function inflating(stored: Uint8Array): Chunks {
  return zlib.createGunzip({ chunkSize: STREAM_CHUNK_BYTES }).end(stored);
}

/** A file's length is checked first, and its checksum when the whole of it is read. */
async function openFile(services: Services, paste: Paste, range?: ByteRange): Promise<Chunks> {
  const file = paste.bodyKey === null ? null : await services.blobs.open(paste.bodyKey, range);
  if (file?.size === paste.size) {
    return range
      ? file.stream
      : through(file.stream, (chunks) => verified(chunks, paste.bodyCrc32));
  }
  file?.stream.destroy();
  await stillLive(services, paste.id);
  throw new Error('The body of a live paste is missing from the store, or cut short.');
}

/** The bytes as they were pasted, or a range of them. A missing body fails here, not in the stream. */
export async function streamBody(
  services: Services,
  paste: Paste,
  range?: ByteRange,
): Promise<Chunks> {
  if (paste.uploaded) return openFile(services, paste, range);
  const plain = inflating(await storedBody(services, paste));
  return range ? through(plain, (chunks) => sliced(chunks, range)) : plain;
}

/** For a pass over many pastes, which would push out of the cache those that people are reading. */
export function storedBodyUncached(services: Services, paste: Paste): MaybePromise<Uint8Array> {
  return services.cache.keptForm(paste, 'gzip')?.bytes ?? fromStore(services, paste);
}

export async function streamBodyUncached(services: Services, paste: Paste): Promise<Chunks> {
  if (paste.uploaded) return openFile(services, paste);
  return inflating(await storedBodyUncached(services, paste));
}

export function plainBody(services: Services, paste: Paste): MaybePromise<PlainBody> {
  if (paste.uploaded || paste.size > MAX_PLAIN_FORM_BYTES)
    return streamBody(services, paste).then(toWebStream);
  return formOfLive(services, paste, 'plain', async () => ({
    bytes: await gunzip(await storedBody(services, paste)),
  }));
}

/** At most the first `limit` bytes, without reading the rest. */
export async function bodyStart(services: Services, paste: Paste, limit: number): Promise<Buffer> {
  return collected(
    await streamBody(services, paste, { start: 0, end: Math.min(limit, paste.size) - 1 }),
  );
}

/** As `bodyStart`, for a job or a moderator: it puts nothing in the cache. */
export async function bodyStartUncached(
  services: Services,
  paste: Paste,
  limit: number,
): Promise<Buffer> {
  const whole = await streamBodyUncached(services, paste);
  return collected(through(whole, (chunks) => sliced(chunks, { start: 0, end: limit - 1 })));
}
