// A body is gzipped once, when it is pasted, and stored and cached in that form.
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Paste } from '@/lib/infra/db/database';
import { andThen, type MaybePromise } from '@/lib/infra/maybe-promise';
import type { Services } from '@/lib/infra/services';
import { KIB } from '@/lib/shared/size';
import { stillLive } from './access';

const gzip = promisify(zlib.gzip);
const gunzip = promisify(zlib.gunzip);

/** Up to this size the plain bytes are cached too. Above it each reader gets a stream. */
const MAX_PLAIN_FORM_BYTES = 256 * KIB;
const STREAM_CHUNK_BYTES = 64 * KIB;

export type PlainBody = Uint8Array | ReadableStream<Uint8Array>;

const checksum = (stored: Uint8Array) => zlib.crc32(stored) | 0;

export async function packBody(bytes: Uint8Array, compressible: boolean) {
  const stored = await gzip(bytes, { level: compressible ? 6 : 0 });
  return { stored, crc32: checksum(stored) };
}

export function cacheStoredBody({ cache }: Services, paste: Paste, stored: Uint8Array): void {
  cache.keepForm(paste, 'gzip', { bytes: stored });
}

async function loadStored({ blobs }: Services, paste: Paste) {
  const bytes = paste.bodyKey === null ? null : await blobs.get(paste.bodyKey);
  if (bytes === null) throw new Error('The body of a live paste is missing from the store.');
  if (checksum(bytes) !== paste.bodyCrc32) throw new Error('A stored body fails its checksum.');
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
  return form.then(({ bytes }) => bytes).finally(() => stillLive(services, paste.id));
}

export function storedBody(services: Services, paste: Paste): MaybePromise<Uint8Array> {
  return formOfLive(services, paste, 'gzip', () => loadStored(services, paste));
}

function inflating(stored: Uint8Array): zlib.Gunzip {
  return zlib.createGunzip({ chunkSize: STREAM_CHUNK_BYTES }).end(stored);
}

/** The bytes as they were pasted. Nothing that can fail is left for a stream to find. */
export function plainBody(services: Services, paste: Paste): MaybePromise<PlainBody> {
  if (paste.size <= MAX_PLAIN_FORM_BYTES) {
    return formOfLive(services, paste, 'plain', async () => ({
      bytes: await gunzip(await storedBody(services, paste)),
    }));
  }
  return andThen(storedBody(services, paste), (stored) => {
    const strategy = { highWaterMark: 1 };
    return Readable.toWeb(inflating(stored), { strategy }) as ReadableStream<Uint8Array>;
  });
}

/** At most the first `limit` bytes, without inflating the rest. */
export async function bodyStart(services: Services, paste: Paste, limit: number) {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of inflating(await storedBody(services, paste)) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks).subarray(0, limit);
}
