import { makeZip } from 'client-zip';

export interface ZipEntry {
  name: string;
  input: string | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;
  lastModified?: Date;
}

const MAX_PLAIN_COUNT = 0xffff;
const MAX_PLAIN_OFFSET = 0xffffffff;

/** The ZIP64 end record and its locator (APPNOTE 4.3.14 and 4.3.15), to go before the plain one. */
function zip64End(count: number, directorySize: number, directoryStart: number): Buffer {
  const record = Buffer.alloc(76);
  record.write('PK\x06\x06');
  record.writeBigUInt64LE(44n, 4);
  record.writeUInt16LE(45, 12);
  record.writeUInt16LE(45, 14);
  [count, count, directorySize, directoryStart].forEach((value, at) =>
    record.writeBigUInt64LE(BigInt(value), 24 + 8 * at),
  );
  record.write('PK\x06\x07', 56);
  record.writeBigUInt64LE(BigInt(directoryStart + directorySize), 64);
  record.writeUInt32LE(1, 72);
  return record;
}

/**
 * A ZIP that is made as it is read. client-zip turns to ZIP64 past 4 GiB, but not past 65,535
 * entries, and unpackers would then stop at that many. So its last chunk, the end record, is held
 * back until the count is known.
 */
export function zipOf(entries: AsyncIterable<ZipEntry>): ReadableStream<Uint8Array> {
  let count = 0;
  let held: Uint8Array | undefined;

  async function* counted() {
    for await (const entry of entries) {
      count++;
      yield entry;
    }
  }

  return makeZip(counted()).pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        if (held) output.enqueue(held);
        held = chunk;
      },
      flush(output) {
        const end = Buffer.from(held ?? []);
        const [size, start] = [end.readUInt32LE(12), end.readUInt32LE(16)];
        if (count >= MAX_PLAIN_COUNT && start < MAX_PLAIN_OFFSET) {
          output.enqueue(zip64End(count, size, start));
        }
        output.enqueue(end);
      },
    }),
  );
}
