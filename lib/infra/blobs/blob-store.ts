export interface StoredBlob {
  key: string;
  writtenAt: Date;
}

/** Where the bodies of pastes are kept. A key is written once and never changed. */
export interface BlobStore {
  /** Resolves once the bytes are on stable storage. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Null only when the store is sure that it has no such key. */
  get(key: string): Promise<Uint8Array | null>;
  /** Returns the keys that are now certainly gone, which include those that were never there. */
  delete(keys: string[]): Promise<string[]>;
  list(): AsyncIterable<StoredBlob>;
  /** The id of the installation whose bodies these are. */
  readInstallationId(): Promise<string | null>;
  writeInstallationId(id: string): Promise<void>;
}
