import type { BlobStore, ByteRange, StoredBlob } from './blob-store';

/** Writes go home, and a job copies them. Reads fall back to the replica, and erasure reaches both. */
export class MirroredStore implements BlobStore {
  constructor(
    private readonly home: BlobStore,
    private readonly replica: BlobStore,
  ) {}

  put: BlobStore['put'] = (...args) => this.home.put(...args);
  stage: BlobStore['stage'] = (...args) => this.home.stage(...args);
  presignStaging: BlobStore['presignStaging'] = (...args) => this.home.presignStaging(...args);
  copy: BlobStore['copy'] = (...args) => this.home.copy(...args);
  writeInstallationId: BlobStore['writeInstallationId'] = (id) => this.home.writeInstallationId(id);

  get(key: string) {
    return this.fromEither((store) => store.get(key));
  }

  open(key: string, range?: ByteRange) {
    return this.fromEither((store) => store.open(key, range));
  }

  readInstallationId() {
    return this.home.readInstallationId().catch(() => this.replica.readInstallationId());
  }

  /** Each store is tried whatever becomes of the other. */
  async delete(keys: string[]): Promise<string[]> {
    const results = await Promise.allSettled([this.home.delete(keys), this.replica.delete(keys)]);
    const [here, there] = results.map((result) => {
      if (result.status === 'rejected') throw result.reason;
      return new Set(result.value);
    });
    return keys.filter((key) => here?.has(key) && there?.has(key));
  }

  async keysStartingWith(start: string): Promise<string[]> {
    const stores = [this.home, this.replica];
    const found = await Promise.all(stores.map((store) => store.keysStartingWith(start)));
    return [...new Set(found.flat())];
  }

  /** A body that is in both is listed twice. */
  async *list(): AsyncIterable<StoredBlob> {
    if ((await this.replica.readInstallationId()) !== (await this.home.readInstallationId())) {
      throw new Error('The two buckets are from different installations.');
    }
    yield* this.home.list();
    yield* this.replica.list();
  }

  /** The replica may not have a body yet, so only the home store can say that there is none. */
  private async fromEither<T>(read: (store: BlobStore) => Promise<T | null>): Promise<T | null> {
    let atHome: T | null;
    try {
      atHome = await read(this.home);
    } catch (error) {
      const copy = await read(this.replica).catch(() => null);
      if (copy === null) throw error;
      return copy;
    }
    return atHome ?? read(this.replica);
  }
}
