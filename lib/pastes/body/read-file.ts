import { Readable } from 'node:stream';
import type { Chunks } from '@/lib/infra/async/byte-streams';
import type { BlobStore, ByteRange } from '@/lib/infra/blobs/blob-store';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { PasteServices } from '../services';
import { BLOCK_BYTES, inBlocks, isSoundBlock } from './blocks';
import { damaged } from './body';
import { type Stored, storesOf } from './copies';
import { sumsOf } from './file-sums';

const cutShort = () =>
  new Error('The body of an active paste is missing from the store, or cut short.');

/** Reads the whole blocks that a range touches, and gives its part of each once that is checked. */
async function* fromCopy(store: BlobStore, paste: Stored, sums: Uint8Array, range: ByteRange) {
  const { start, end } = range;
  let at = start - (start % BLOCK_BYTES);
  const until = Math.min(paste.size, end - (end % BLOCK_BYTES) + BLOCK_BYTES);
  const file = await store.open(paste.bodyKey, { start: at, end: until - 1 });
  try {
    if (file?.size !== paste.size) throw cutShort();
    for await (const block of inBlocks(file.stream)) {
      if (!isSoundBlock(sums, at / BLOCK_BYTES, block)) throw damaged();
      yield block.subarray(Math.max(0, start - at), end + 1 - at);
      at += block.length;
    }
    if (at < until) throw cutShort();
  } finally {
    file?.stream.destroy();
  }
}

/** Goes on from the other store wherever one fails, and gives up at a block that neither can give. */
async function* fromAnyCopy(services: PasteServices, paste: Stored, { start, end }: ByteRange) {
  const sums = await sumsOf(services, paste);
  const stores = storesOf(services);
  let failures: unknown[] = [];
  for (;;) {
    for (const store of stores) {
      try {
        for await (const part of fromCopy(store, paste, sums, { start, end })) {
          [start, failures] = [start + part.length, []];
          yield part;
        }
      } catch (error) {
        services.log.warn({ paste: pasteRef(paste.id), error }, 'A copy of a body failed a read');
        if (failures.push(error) === stores.length) throw failures[0];
      }
      if (start > end) return;
    }
  }
}

/** No wrong byte comes out. The first block is read here, so a fault in it comes before any reply. */
export async function openFile(
  services: PasteServices,
  paste: Stored,
  range: ByteRange = { start: 0, end: paste.size - 1 },
): Promise<Chunks> {
  const parts = fromAnyCopy(services, paste, range);
  let next = await parts.next();
  async function* all() {
    for (; !next.done; next = await parts.next()) yield next.value;
  }
  return Readable.from(all(), { objectMode: false }).once('close', () => void parts.return());
}
