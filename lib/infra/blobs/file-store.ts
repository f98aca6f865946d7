import { randomBytes } from 'node:crypto';
import type { StatsFs } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { PastewellError } from '@/lib/shared/errors';
import {
  copyFileDurably,
  createFileDurably,
  readWholeFile,
  replaceFileDurably,
  syncFolder,
} from '../data-dir/durable-fs';
import type { Logger } from '../log/log';
import { nullIfMissing } from '../system-error';
import { BODY_KEY, type BlobStore, type ByteRange, type StoredBlob } from './blob-store';

// The key `month/ab12/NAME` is the file `month/ab/12-NAME`. A folder for each of the 65,536
// prefixes would cost a small site a new folder, and a further sync, for nearly every paste.
const FILE = /^([a-z]+)\/([0-9a-f]{2})\/([0-9a-f]{2})-([A-Za-z0-9]+\.[0-9a-f]+)$/;

/** Half of Node's pool, so that a sweep leaves room for readers. */
const DELETES_AT_ONCE = 2;

export class FileStore implements BlobStore {
  private readonly durableFolders = new Set<string>();
  /** Writes that begin together share one look at the disk. */
  private lookAtDisk: Promise<StatsFs> | null = null;

  constructor(
    private readonly root: string,
    private readonly minFreeBytes: number,
    private readonly log: Logger,
  ) {}

  put(key: string, bytes: Uint8Array): Promise<void> {
    return this.write(key, bytes.length, (file) => createFileDurably(file, bytes));
  }

  stage(key: string, size: number, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    return this.write(key, size, (file) => {
      // Named like a body, so that the orphan collector finds one that a crash leaves.
      const partial = `${file}${randomBytes(4).toString('hex')}`;
      return replaceFileDurably(file, chunks, partial);
    });
  }

  async presignStaging(): Promise<null> {
    return null;
  }

  async copy(from: string, to: string): Promise<boolean> {
    const source = await fs.stat(this.fileOf(from)).catch(nullIfMissing);
    if (!source) return false;
    await this.write(to, source.size, (file) => copyFileDurably(this.fileOf(from), file));
    return true;
  }

  async open(key: string, range?: ByteRange) {
    const file = await fs.open(this.fileOf(key)).catch(nullIfMissing);
    if (!file) return null;
    try {
      return { size: (await file.stat()).size, stream: file.createReadStream(range) };
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  get(key: string): Promise<Uint8Array | null> {
    return readWholeFile(this.fileOf(key)).catch(nullIfMissing);
  }

  async delete(keys: string[]): Promise<string[]> {
    // With the disk unmounted every file is missing, and none has been erased.
    await fs.access(this.installationFile);
    const inTurn = pLimit(DELETES_AT_ONCE);
    const succeeds = (work: Promise<unknown>) =>
      work.catch(nullIfMissing).then(
        () => true,
        (error: unknown) => (this.log.error({ error }, 'A body could not be deleted'), false),
      );

    const unlinked = await inTurn.map(keys, (key) => succeeds(fs.unlink(this.fileOf(key))));
    const gone = keys.filter((_, at) => unlinked[at]);
    // The syncs come after all the unlinks, so that the first does the work of the rest.
    const folderOf = (key: string) => path.dirname(this.fileOf(key));
    const unsynced = new Set(gone.map(folderOf));
    await inTurn.map([...unsynced], async (folder) => {
      if (await succeeds(syncFolder(folder))) unsynced.delete(folder);
    });
    return gone.filter((key) => !unsynced.has(folderOf(key)));
  }

  async keysStartingWith(start: string): Promise<string[]> {
    const { dir, base } = path.parse(this.fileOf(start));
    const names = (await fs.readdir(dir).catch(nullIfMissing)) ?? [];
    return names
      .filter((name) => name.startsWith(base))
      .map((name) => start + name.slice(base.length));
  }

  async *list(): AsyncIterable<StoredBlob> {
    yield* this.listFolder('');
  }

  async readInstallationId(): Promise<string | null> {
    const text = await fs.readFile(this.installationFile, 'utf8').catch(nullIfMissing);
    return text?.trim() ?? null;
  }

  async writeInstallationId(id: string): Promise<void> {
    await this.makeFolder(this.root);
    await replaceFileDurably(this.installationFile, `${id}\n`);
  }

  private get installationFile(): string {
    return path.join(this.root, 'installation-id');
  }

  private fileOf(key: string): string {
    if (!BODY_KEY.test(key)) throw new Error('A body key is not well formed.');
    return `${this.root}${path.sep}${key.replace(BODY_KEY, '$1/$2/$3-$4')}`;
  }

  private async write(key: string, size: number, writeFile: (file: string) => Promise<void>) {
    const file = this.fileOf(key);
    const folder = path.dirname(file);
    try {
      await this.requireRoom(size);
      await this.makeFolder(folder);
      await writeFile(file);
    } catch (error) {
      this.durableFolders.delete(folder);
      throw error;
    }
  }

  /** A file is only as durable as the folders that lead to it, whoever made them. */
  private async makeFolder(folder: string): Promise<void> {
    if (this.durableFolders.has(folder)) return;
    await fs.mkdir(folder, { recursive: true, mode: 0o700 });
    for (let child = folder; child.startsWith(this.root); child = path.dirname(child)) {
      await syncFolder(path.dirname(child));
    }
    this.durableFolders.add(folder);
  }

  /** The room that is kept back lets the database go on recording deletes. */
  private async requireRoom(bytes: number): Promise<void> {
    // Asking through this file also keeps bodies out of the empty folder of an unmounted disk.
    this.lookAtDisk ??= fs.statfs(this.installationFile).finally(() => (this.lookAtDisk = null));
    const { bavail, bsize } = await this.lookAtDisk;
    if (bavail * bsize - bytes >= this.minFreeBytes) return;
    this.log.error({ freeBytes: bavail * bsize }, 'Free disk space is below MIN_FREE_DISK');
    throw new PastewellError(
      'unavailable',
      'The server is out of disk space, so the paste was not saved. Try again later.',
    );
  }

  private async *listFolder(relative: string): AsyncIterable<StoredBlob> {
    const folder = await fs.opendir(path.join(this.root, relative)).catch(nullIfMissing);
    for await (const entry of folder ?? []) {
      const child = path.posix.join(relative, entry.name);
      if (entry.isDirectory() && /^[a-z]+(?:\/[0-9a-f]{2})?$/.test(child)) {
        yield* this.listFolder(child);
      } else if (FILE.test(child)) {
        const stats = await fs.stat(path.join(this.root, child)).catch(nullIfMissing);
        if (stats) yield { key: child.replace(FILE, '$1/$2$3/$4'), writtenAt: stats.mtime };
      }
    }
  }
}
