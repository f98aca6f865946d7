import type { Readable } from 'node:stream';

/** Class, two halves of the hash, and name. Whatever else is in a store is not ours to touch. */
export const BODY_KEY = /^([a-z]+)\/([0-9a-f]{2})([0-9a-f]{2})\/([A-Za-z0-9]+\.[0-9a-f]+)$/;

/** How the keys that `pastewell check` writes begin. Lifecycle rules and the orphan collector cover them. */
export const CHECK_KEYS = 'staging/0000/check.';

export interface StoredBlob {
  key: string;
  writtenAt: Date;
}

/** Both ends are included, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where the bodies of pastes are kept. Only a staging key is ever written twice. */
export interface BlobStore {
  /** Resolves once the bytes are on stable storage. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Null only when the store is sure that it has no such key. */
  get(key: string): Promise<Uint8Array | null>;
  /**
   * Replaces a staging key, whole or not at all, with `size` bytes that are yet to arrive. `signal`
   * ends a wait for a remote store.
   */
  stage(
    key: string,
    size: number,
    chunks: AsyncIterable<Uint8Array>,
    signal?: AbortSignal,
  ): Promise<void>;
  /** Where a client may PUT those bytes itself. Null means that it must send them to the app. */
  presignStaging(key: string, size: number, lifeMs: number): Promise<string | null>;
  /** Resolves once the copy is on stable storage. False when there is nothing at `from`. */
  copy(from: string, to: string): Promise<boolean>;
  /** `size` is that of the whole body. The caller reads the stream to its end, or destroys it. */
  open(key: string, range?: ByteRange): Promise<{ size: number; stream: Readable } | null>;
  /** Returns the keys that are now certainly gone, which include those that were never there. */
  delete(keys: string[]): Promise<string[]>;
  /** `start` is itself a well-formed key. */
  keysStartingWith(start: string): Promise<string[]>;
  list(): AsyncIterable<StoredBlob>;
  /** The id of the installation whose bodies these are. */
  readInstallationId(): Promise<string | null>;
  writeInstallationId(id: string): Promise<void>;
}
