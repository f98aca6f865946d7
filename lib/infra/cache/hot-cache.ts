import { LRUCache } from 'lru-cache';
import type { Paste } from '../db/database';

/** About what a row and the cache's own records of it take. */
const ROW_BYTES = 1500;
const MISS_TTL_MS = 2000;
const MAX_MISSES = 10_000;
/** Long enough for a change to have reached Redis and any replica that is still being read. */
const FORGOTTEN_TTL_MS = 5000;
const MAX_FORGOTTEN = 50_000;

/** A paste's body, or something made from it, that lives and dies with the paste's entry. */
export interface Rendition {
  bytes: Uint8Array;
  headers?: Record<string, string>;
}

/** With `fromPrimary`, no cache or replica may answer. */
export type LoadRow = (id: string, fromPrimary: boolean) => Promise<Paste | null>;

interface Entry {
  paste: Paste;
  /** When the row was last known to be current, by the monotonic clock. */
  checkedAt: number;
  renditions: ReadonlyMap<string, Rendition>;
}

const NO_RENDITIONS: Entry['renditions'] = new Map();

interface Lookup {
  startedAt: number;
  result: Promise<Paste | null>;
  /** What this process learnt while the query was out, which the query's answer may predate. */
  newer?: Paste;
}

function entryBytes({ paste, renditions }: Entry): number {
  let total = ROW_BYTES + (paste.manifest?.length ?? 0) + 2 * (paste.fileNames?.length ?? 0);
  total += (paste.stream?.length ?? 0) + (paste.views?.length ?? 0);
  // A prepared reply shares its bytes with the body that it sends.
  for (const bytes of new Set(Array.from(renditions.values(), (rendition) => rendition.bytes)))
    total += bytes.length;
  return total;
}

/** A small Buffer is a slice of a larger one, all of which it would keep alive uncounted. */
function compact(rendition: Rendition): Rendition {
  const isSlice = rendition.bytes.byteLength < rendition.bytes.buffer.byteLength;
  return isSlice ? { ...rendition, bytes: new Uint8Array(rendition.bytes) } : rendition;
}

/**
 * Recently used pastes, bounded in bytes. It says what a row holds, never who may read it: every
 * reader checks the row against the clock.
 */
export class HotCache {
  /** How often a row was asked for, and how often the asker had to wait for it. */
  readonly tally = { asked: 0, waited: 0 };
  private readonly entries: LRUCache<string, Entry>;
  private readonly misses = new LRUCache<string, true>({ max: MAX_MISSES, ttl: MISS_TTL_MS });
  private readonly forgotten = new LRUCache<string, true>({
    max: MAX_FORGOTTEN,
    ttl: FORGOTTEN_TTL_MS,
  });
  private readonly lookups = new Map<string, Lookup>();
  private readonly loads = new Map<string, Promise<Rendition>>();

  /** `trustMs` is how long a row is believed. It is endless where no other process can change one. */
  constructor(
    private readonly maxBytes: number,
    private readonly loadRow: LoadRow,
    private readonly trustMs = Infinity,
  ) {
    this.entries = new LRUCache({ maxSize: maxBytes, sizeCalculation: entryBytes });
  }

  get bytesHeld(): number {
    return this.entries.calculatedSize;
  }

  versionOf(id: string): number | undefined {
    return this.entries.peek(id)?.paste.version;
  }

  /** However many ask at once for a paste that is not here, it is looked up once. */
  async find(id: string): Promise<Paste | null> {
    this.tally.asked++;
    const entry = this.trustedEntry(id);
    if (entry) return entry.paste;
    return this.misses.has(id) ? null : this.awaitLookup(id);
  }

  /** A row and one of its renditions, if both can be had with no wait. */
  findAtHand(id: string, name: string): { paste: Paste; rendition: Rendition } | undefined {
    const entry = this.trustedEntry(id);
    const rendition = entry?.renditions.get(name);
    if (!entry || !rendition) return undefined;
    this.tally.asked++;
    return { paste: entry.paste, rendition };
  }

  /** Makes the next reader check that no other process has changed the row. Its renditions are kept. */
  doubt(id: string): void {
    const entry = this.entries.peek(id);
    if (entry) entry.checkedAt = -Infinity;
  }

  /** Records a row, unless a newer one is known. The renditions of the row it replaces go with it. */
  put(paste: Paste, checkedAt = performance.now()): void {
    this.misses.delete(paste.id);
    const lookup = this.lookups.get(paste.id);
    if (lookup && paste.version > (lookup.newer?.version ?? 0)) lookup.newer = paste;
    const entry = this.entries.peek(paste.id);
    if (!entry || paste.version > entry.paste.version) {
      this.entries.set(paste.id, { paste, checkedAt, renditions: NO_RENDITIONS });
    } else {
      entry.checkedAt = Math.max(entry.checkedAt, checkedAt);
    }
  }

  /** For a row that has changed in a way that is not known here. The next reader asks the primary. */
  forget(id: string): void {
    this.entries.delete(id);
    this.misses.delete(id);
    this.lookups.delete(id);
    this.forgotten.set(id, true);
  }

  /** Forgets a row if what is here, or on its way here, may be older than this. */
  supersede({ id, version }: Pick<Paste, 'id' | 'version'>): void {
    const held = this.versionOf(id);
    if (held === undefined ? this.lookups.has(id) : held < version) this.forget(id);
  }

  /** The named rendition of a paste. However many ask at once for a missing one, it is made once. */
  async rendition(paste: Paste, name: string, make: () => Promise<Rendition>): Promise<Rendition> {
    const kept = this.keptRendition(paste, name);
    if (kept) return kept;

    const flight = `${paste.id} ${paste.version} ${name}`;
    let load = this.loads.get(flight);
    if (!load) {
      load = make().then(
        (rendition) => (this.loads.delete(flight), this.keepRendition(paste, name, rendition)),
        (error: unknown) => (this.loads.delete(flight), Promise.reject(error)),
      );
      this.loads.set(flight, load);
    }
    return load;
  }

  keptRendition(paste: Paste, name: string): Rendition | undefined {
    return this.entryOf(paste)?.renditions.get(name);
  }

  keepRendition(paste: Paste, name: string, rendition: Rendition): Rendition {
    const entry = this.entryOf(paste);
    if (!entry) return rendition;
    const kept = compact(rendition);
    const grown = { ...entry, renditions: new Map(entry.renditions).set(name, kept) };
    if (entryBytes(grown) <= this.maxBytes) this.entries.set(paste.id, grown);
    return kept;
  }

  private trustedEntry(id: string): Entry | undefined {
    const entry = this.entries.get(id);
    if (!entry || this.trustMs === Infinity) return entry;
    const age = performance.now() - entry.checkedAt;
    // Whoever has just completed an upload elsewhere expects to read it here.
    if (age >= this.trustMs || entry.paste.pending) return undefined;
    // Checked early, so that the readers of a busy paste never wait. They hear of a failure later.
    if (age >= this.trustMs / 2 && !this.lookups.has(id)) this.lookUp(id).result.catch(() => {});
    return entry;
  }

  private entryOf(paste: Paste): Entry | undefined {
    const entry = this.entries.peek(paste.id);
    return entry?.paste.version === paste.version ? entry : undefined;
  }

  private awaitLookup(id: string): Promise<Paste | null> {
    this.tally.waited++;
    const { startedAt, result } = this.lookups.get(id) ?? this.lookUp(id);
    // A slow lookup may have read its row too long before this reader came.
    return performance.now() - startedAt < this.trustMs ? result : result.then(() => this.find(id));
  }

  private lookUp(id: string): Lookup {
    const lookup: Lookup = {
      startedAt: performance.now(),
      result: this.loadRow(id, this.forgotten.has(id)).then(
        (row) => this.settle(id, lookup, row),
        (error: unknown) => {
          if (this.lookups.get(id) === lookup) this.lookups.delete(id);
          throw error;
        },
      ),
    };
    this.lookups.set(id, lookup);
    return lookup;
  }

  private settle(id: string, lookup: Lookup, row: Paste | null): Paste | null {
    const known = lookup.newer ?? (row && this.entries.peek(id)?.paste);
    const paste = known && known.version > (row?.version ?? 0) ? known : row;
    const forgotten = this.lookups.get(id) !== lookup;
    if (forgotten) return paste;

    this.lookups.delete(id);
    if (paste) {
      this.put(paste, lookup.startedAt);
    } else {
      this.entries.delete(id);
      this.misses.set(id, true);
    }
    return paste;
  }
}
