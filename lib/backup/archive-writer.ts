import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';
import type { Chunks } from '@/lib/infra/async/byte-streams';
import { ArchiveDigest, type End, END_ENTRY } from './format';

export interface ArchiveWriter {
  /** Resolves once the archive's reader has made room for it. */
  add(name: string, size: number, chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<void>;
  addText(name: string, text: string): Promise<void>;
}

/** The archive that `fill` writes, with its end marker. If `fill` fails, so does the stream. */
export function writeArchive(
  fill: (writer: ArchiveWriter) => Promise<Omit<End, 'sha256'>>,
): Chunks {
  const tar = pack();
  const digest = new ArchiveDigest();

  const writer: ArchiveWriter = {
    async add(name, size, chunks) {
      const entry = tar.entry({ name, size, mode: 0o600 }) as unknown as Writable;
      await pipeline(digest.entry(name, size, chunks), entry);
    },
    addText(name, text) {
      const bytes = Buffer.from(text);
      return writer.add(name, bytes.length, [bytes]);
    },
  };

  async function write() {
    const totals = await fill(writer);
    const end: End = { ...totals, sha256: digest.finish(totals) };
    await writer.addText(END_ENTRY, `${JSON.stringify(end)}\n`);
    tar.finalize();
  }

  // Reading the stream throws its error. Until then it must not go unheard, which ends the process.
  tar.on('error', () => {});
  write().catch((error: Error) => tar.destroy(error));
  const bytes = Readable.from(tar as AsyncIterable<Uint8Array>, { objectMode: false });
  return bytes.once('close', () => tar.destroy());
}
