// The body of a live paste is a list of chunks, each written once under a key of its own. An append
// adds one. Small ones are merged now and then, so the list stays short enough to keep in the row.
import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { BlobStore, ByteRange } from '@/lib/infra/blobs/blob-store';
import type { Paste } from '@/lib/infra/db/database';
import { MINUTE } from '@/lib/shared/units/duration';
import { KIB, MIB } from '@/lib/shared/units/size';
import { claimedReplica } from '../replicate';
import type { PasteServices } from '../services';
import { checked, checksumOf } from './body';
import { type Chunk, keyOfChunk, type Stream, streamOf } from './stream';

export const CHUNK_BYTES = 64 * KIB;
const MOST_SMALL_CHUNKS = 16;
const WRITES_AT_ONCE = 8;
const READ_AHEAD = 8;

/** By key. All who read a paste on this instance share them, and so does its writer. */
export function chunkCache(blobs: BlobStore) {
  return new LRUCache<string, Uint8Array, number>({
    maxSize: 32 * MIB,
    sizeCalculation: (bytes) => bytes.length + 512,
    ttl: MINUTE,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    async fetchMethod(key, _stale, { context: bodyCrc32 }) {
      const bytes = await blobs.get(key);
      return bytes ? checked(bytes, { bodyCrc32 }) : undefined;
    },
  });
}

/** Undefined if it is not in the store, as after a merge, a seal or an erasure. */
function readChunk({ pastes }: PasteServices, stream: Stream, chunk: Chunk) {
  return pastes.chunks.fetch(keyOfChunk(stream, chunk), { context: chunk[2] });
}

/** Stops short at a chunk that is not in the store. */
export async function* readChunks(services: PasteServices, paste: Paste, range: ByteRange) {
  const stream = streamOf(paste);
  let at = 0;
  for (const [index, chunk] of stream.chunks.entries()) {
    const from = at;
    at += chunk[1];
    if (at <= range.start) continue;
    if (from > range.end) return;
    const ahead = at <= range.end && stream.chunks.slice(index + 1, index + READ_AHEAD);
    for (const next of ahead || []) readChunk(services, stream, next).catch(() => {});
    const bytes = await readChunk(services, stream, chunk);
    if (!bytes) return;
    yield bytes.subarray(Math.max(0, range.start - from), range.end + 1 - from);
  }
}

async function putChunk(services: PasteServices, stream: Stream, chunk: Chunk, bytes: Uint8Array) {
  const key = keyOfChunk(stream, chunk);
  await services.blobs.put(key, bytes);
  services.pastes.chunks.set(key, bytes);
  // The writer does not wait for the second region, which gets the whole body after sealing anyway.
  claimedReplica(services)
    .then((replica) => replica?.put(key, bytes))
    .catch(() => {});
}

/** The chunks that are to be written again with `added` bytes after them. */
function chunksToMerge({ chunks }: Stream, added: number): Chunk[] {
  const small = chunks.filter(([, size]) => size < CHUNK_BYTES);
  const total = small.reduce((sum, [, size]) => sum + size, added);
  return small.length >= MOST_SMALL_CHUNKS || total >= CHUNK_BYTES ? small : [];
}

/** What cannot be removed now goes with the rest, when the paste is sealed or erased. */
export function discardChunks({ blobs, pastes }: PasteServices, stream: Stream, chunks: Chunk[]) {
  const keys = chunks.map((chunk) => keyOfChunk(stream, chunk));
  for (const key of keys) pastes.chunks.delete(key);
  if (keys.length > 0) blobs.delete(keys).catch(() => {});
}

/**
 * Puts bytes on stable storage, and gives the list that the row is to have. Null if a chunk that
 * it needs has gone, which means that the row has changed.
 */
export async function writeChunks(services: PasteServices, stream: Stream, added: Uint8Array) {
  const replaced = added.length === 0 ? [] : chunksToMerge(stream, added.length);
  const before = await Promise.all(replaced.map((chunk) => readChunk(services, stream, chunk)));
  if (!before.every((bytes) => bytes !== undefined)) return null;

  const all = Buffer.concat([...before, added]);
  const pieces = Array.from({ length: Math.ceil(all.length / CHUNK_BYTES) }, (_, n) => {
    // A copy, since a slice in the cache would keep the whole alive.
    const bytes = new Uint8Array(all.subarray(n * CHUNK_BYTES, (n + 1) * CHUNK_BYTES));
    const chunk: Chunk = [randomBytes(4).toString('hex'), bytes.length, checksumOf(bytes)];
    return { chunk, bytes };
  });
  const written = pieces.map(({ chunk }) => chunk);
  const inTurn = pLimit(WRITES_AT_ONCE);
  const writes = pieces.map(({ chunk, bytes }) => inTurn(putChunk, services, stream, chunk, bytes));
  await Promise.all(writes).catch(async (error: unknown) => {
    await Promise.allSettled(writes);
    discardChunks(services, stream, written);
    throw error;
  });
  const kept = stream.chunks.slice(0, stream.chunks.length - replaced.length);
  return { chunks: [...kept, ...written], written, replaced };
}

/** It lists them, so it also finds those that a crash left out of the row. False if any is left. */
export async function eraseChunks(services: PasteServices, paste: Pick<Paste, 'stream'>) {
  const keys = await services.blobs
    .keysStartingWith(streamOf(paste).prefix)
    .catch((error: unknown) => services.log.warn({ error }, 'Chunks could not be listed'));
  if (!keys) return false;
  for (const key of keys) services.pastes.chunks.delete(key);
  return (await services.blobs.delete(keys)).length === keys.length;
}
