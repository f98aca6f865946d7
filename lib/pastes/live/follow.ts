// All who follow a paste on this instance share one source. Each takes bytes at its own pace, and
// nothing is queued for it, so one that stalls holds up nobody.
import { setTimeout as sleep } from 'node:timers/promises';
import { collected } from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { isPastewellError } from '@/lib/shared/errors';
import { stillActive } from '../access';
import { CHUNK_BYTES, readChunks } from '../body/chunks';
import { missing, streamBody } from '../body/read';
import { isUnsealed } from '../body/stream';
import type { PasteServices } from '../services';
import { sealIfDue } from './seal';

/** It asks the hot cache, which learns of another instance's change as it does for any reader. */
const LOOK_EVERY_MS = 100;
/** A chunk that has gone was merged or sealed, and the row says so well within this many looks. */
const LOOKS_FOR_A_CHUNK = 30;

export interface Follower {
  /** Ends its reply in a way that the reader can tell from the end of the paste. */
  cut(): void;
  /** Called before it is sent bytes from the sealed body, all of which is then in memory. */
  willHold(paste: Paste): void;
}

export class Source {
  /** Each with what wakes it, once it has had to wait. */
  readonly followers = new Map<Follower, (() => void) | null>();
  private sealedBytes: Promise<Uint8Array> | undefined;

  constructor(
    private readonly services: PasteServices,
    private paste: Paste,
  ) {}

  leave(follower: Follower): void {
    this.followers.get(follower)?.();
    this.followers.delete(follower);
  }

  async *bytesFor(follower: Follower, offset: number): AsyncGenerator<Uint8Array, void> {
    let [at, misses] = [offset, 0];
    while (this.followers.has(follower) && isUnsealed(this.paste)) {
      const { paste } = this;
      if (at >= paste.size) {
        await new Promise<void>((wake) => this.followers.set(follower, wake));
        continue;
      }
      // One chunk at a time, since the row may have changed by the time that it is sent.
      const range = { start: at, end: paste.size - 1 };
      const { value: bytes } = await readChunks(this.services, paste, range).next();
      if (bytes) {
        [at, misses] = [at + bytes.length, 0];
        yield bytes;
      } else if (++misses > LOOKS_FOR_A_CHUNK) throw missing();
      else await sleep(LOOK_EVERY_MS);
    }
    if (!this.followers.has(follower) || at >= this.paste.size) return;

    follower.willHold(this.paste);
    const all = await (this.sealedBytes ??= streamBody(this.services, this.paste).then(collected));
    for (; at < all.length; at += CHUNK_BYTES) yield all.subarray(at, at + CHUNK_BYTES);
  }

  /** Runs until the last follower has left, or it has cut them off. */
  async watch(): Promise<void> {
    const { services, followers } = this;
    const { id } = this.paste;
    try {
      while (followers.size > 0 && !services.shutdown.signal.aborted) {
        const paste = await sealIfDue(services, await stillActive(services, id));
        if (paste.version > this.paste.version) {
          this.paste = paste;
          for (const wake of followers.values()) wake?.();
        }
        await sleep(LOOK_EVERY_MS);
      }
    } catch (error) {
      if (!isPastewellError(error))
        services.log.warn({ paste: pasteRef(id), error }, 'The readers of a paste were cut off');
    }
    services.pastes.sources.delete(id);
    for (const follower of followers.keys()) {
      follower.cut();
      this.leave(follower);
    }
  }
}

/** For a live paste that `openPaste` has granted. The caller must `leave`, however its reply ends. */
export function follow(services: PasteServices, paste: Paste, offset: number, follower: Follower) {
  const { sources } = services.pastes;
  const running = sources.get(paste.id);
  const source = running ?? new Source(services, paste);
  sources.set(paste.id, source);
  source.followers.set(follower, null);
  if (!running) void source.watch();
  return { bytes: source.bytesFor(follower, offset), leave: () => source.leave(follower) };
}
