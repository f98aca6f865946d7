import { MIB } from '@/lib/shared/units/size';
import type { Config } from '../config/config';
import { Budget } from './budget';

export type Budgets = ReturnType<typeof createBudgets>;

/** Everything that a request can hold while it waits. The keys are the labels in the metrics. */
export function createBudgets(config: Config) {
  const shared = (what: string, capacity: number, share: number) =>
    new Budget(what, capacity, config.limitsByAddress ? share : Infinity);
  // One address must be able to hold the largest of its kind, but never the whole.
  const memory = (what: string, bytes: number, largest: number) =>
    shared(what, bytes, Math.min(0.75 * bytes, Math.max(bytes / 4, largest + MIB)));

  return {
    connections: shared('connections', 16_384, 1024),
    refusedConnections: new Budget('connections', 4096),
    netcat: new Budget('connections', 512, 32),
    pipelined: shared('pipelined requests', 2048, 512),
    // At some milliseconds each, more than this would wait longer than a visitor does.
    renders: shared('pages loading', 500, 16),
    // One page of a wiki may hold dozens.
    embeds: shared('embeds loading', 1000, 64),
    passwords: shared('passwords to check', 200, 16),
    gzipStreams: shared('replies to compress', 128, 16),
    // A percent-encoded form can be three times the size of its paste.
    uploadBytes: memory('uploads', config.uploadMemoryBytes, 3 * config.maxPasteBytes),
    // Apart from uploads, so that no number of them can hold up a sign-in or a takedown.
    smallBodyBytes: shared('requests', 32 * MIB, 4 * MIB),
    downloadBytes: memory('large downloads', config.downloadMemoryBytes, config.maxPasteBytes),
  };
}
