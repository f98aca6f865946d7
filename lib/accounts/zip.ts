import type { Readable } from 'node:stream';
import ZipStream from 'zip-stream';
import { type Chunks, toWebStream } from '@/lib/infra/async/byte-streams';

export interface ZipEntry {
  name: string;
  input: string | Readable;
  date?: Date;
}

/** A ZIP that is made as it is read. Cancelling it ends `entries`, and their error fails it. */
export function zipOf(entries: AsyncIterable<ZipEntry>): ReadableStream<Uint8Array> {
  const zip = new ZipStream({ store: true });
  let giveUp = () => {};
  zip.once('close', () => giveUp());

  async function write(): Promise<void> {
    for await (const { input, ...about } of entries) {
      if (zip.destroyed) return;
      await new Promise<void>((resolve, reject) => {
        giveUp = resolve;
        // Without a Unix mode, `unzip` takes the name for a DOS code page.
        zip.entry(input, { ...about, mode: 0o644 }, (error) => (error ? reject(error) : resolve()));
      });
      if (zip.destroyed) return;
    }
    zip.finalize();
  }

  write().catch((error: Error) => zip.destroy(error));
  return toWebStream(zip as unknown as Chunks);
}
