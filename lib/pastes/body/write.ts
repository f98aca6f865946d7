import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import {
  GZIP_HEADER,
  JOINABLE,
  joinGzip,
  MOST_STORED_BYTES,
  storedBlock,
} from '@/lib/infra/gzip-blocks';
import { invalidField } from '@/lib/shared/errors';
import { KIB, MIB } from '@/lib/shared/units/size';
import type { PasteServices } from '../services';
import { needsSums, sumBlocks, wholeSum } from './blocks';
import { type Body, checksumOf } from './body';
import { newBodyKey, newStagingKey } from './key';
import { type Blocks, type FileFacts, manifestOf } from './manifest';

const gzip = promisify(zlib.gzip);
const deflate = promisify(zlib.deflateRaw);

/** On source text it takes three quarters of the time of the usual 6, and comes out 1% larger. */
const GZIP_LEVEL = 5;
const DISCARD_WITHIN_MS = 1000;
/** How much of a file is looked at to tell text from binary, and its encoding. */
const SAMPLE_BYTES = MIB;

/** Each chunk of output is a trip to the thread pool and back. */
const chunkFor = (size: number) => Math.min(Math.max(size >> 1, KIB), 256 * KIB);

/** The bytes as pasted. Of several files that is their ZIP, with the place of each in it. */
export interface Plain {
  bytes: Uint8Array;
  several?: { files: FileFacts[]; places: { start: number; size: number; crc: number }[] };
}

async function blocksOf(bytes: Uint8Array): Promise<Buffer> {
  if (bytes.length <= MOST_STORED_BYTES) return storedBlock(bytes);
  return deflate(bytes, { level: GZIP_LEVEL, chunkSize: chunkFor(bytes.length), ...JOINABLE });
}

async function packFiles(zip: Uint8Array, { files, places }: Required<Plain>['several']) {
  const pieces: Buffer[] = [];
  const blocks: Blocks[] = [];
  let [read, written] = [0, GZIP_HEADER.length];
  for (const { start, size, crc } of places) {
    const header = await blocksOf(zip.subarray(read, start));
    const file = await blocksOf(zip.subarray(start, (read = start + size)));
    pieces.push(header, file);
    blocks.push({ at: written + header.length, length: file.length, crc });
    written += header.length + file.length;
  }
  pieces.push(await blocksOf(zip.subarray(read)));
  const packed = joinGzip(pieces, { crc: zlib.crc32(zip), size: zip.length });
  return { packed, ...manifestOf(files, blocks) };
}

/** What is to be stored, with the manifest of its files if it has several. */
export async function packBody({ bytes, several }: Plain, compressible: boolean) {
  if (several) return packFiles(bytes, several);
  const options = { level: compressible ? GZIP_LEVEL : 0, chunkSize: chunkFor(bytes.length) };
  return { packed: await gzip(bytes, options), fileNames: null, manifest: null };
}

/** A body that cannot be removed promptly is left to the orphan collector. */
export async function discardBody({ blobs }: PasteServices, bodyKey: string): Promise<void> {
  await withTimeLimit(DISCARD_WITHIN_MS, [], () => blobs.delete([bodyKey])).catch(() => {});
}

/** Runs `write` on a new key, and leaves nothing there if it fails. */
async function underNewKey<Result>(
  services: PasteServices,
  { id, lifeMs }: Placing,
  write: (bodyKey: string) => Promise<Result>,
): Promise<Result> {
  const bodyKey = newBodyKey(id, lifeMs);
  try {
    return await write(bodyKey);
  } catch (error) {
    await discardBody(services, bodyKey);
    throw error;
  }
}

interface Placing {
  id: string;
  lifeMs: number;
  /** Of the bytes as pasted. */
  size: number;
}

/** Resolves once what `packBody` made is on stable storage. */
export function putBody(
  services: PasteServices,
  placing: Placing,
  packed: Uint8Array,
): Promise<Body> {
  return underNewKey(services, placing, async (bodyKey) => {
    await services.blobs.put(bodyKey, packed);
    return { bodyKey, size: placing.size, uploaded: false, bodyCrc32: checksumOf(packed) };
  });
}

/** The place for a file that is still to be sent. */
export function reserveBody(id: string, size: number): Body {
  return { bodyKey: newStagingKey(id), size, uploaded: true, bodyCrc32: 0 };
}

/**
 * Copies a staged file to where readers will get it, and describes the copy, since the staged file
 * can still be replaced. Null when nothing has been staged.
 */
export function adoptStaged(services: PasteServices, placing: Placing, stagingKey: string) {
  const { blobs } = services;
  return underNewKey(services, placing, async (bodyKey) => {
    if (!(await blobs.copy(stagingKey, bodyKey))) return null;
    const copy = await blobs.open(bodyKey);
    if (!copy) throw new Error('A copied upload is missing.');
    const hash = createHash('sha256');
    const start: Uint8Array[] = [];
    let size = 0;
    async function* noting(chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        if (size < SAMPLE_BYTES) start.push(chunk);
        hash.update(chunk);
        size += chunk.length;
        yield chunk;
      }
    }
    const sums = await sumBlocks(noting(copy.stream));
    const body: Body = { bodyKey, size, uploaded: true, bodyCrc32: wholeSum(sums) };
    if (size === placing.size)
      return {
        body: { ...body, sums: needsSums(body) ? sums : null },
        sha256: hash.digest('hex'),
        sample: Buffer.concat(start).subarray(0, SAMPLE_BYTES),
      };
    throw invalidField(
      'size',
      `${placing.size} bytes were reserved and ${size} sent. PUT the file again.`,
    );
  });
}
