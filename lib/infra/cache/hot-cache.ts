import { LRUCache } from 'lru-cache';
import { batched } from '../batcher';
import type { Paste } from '../db/database';
import type { MaybePromise } from '../maybe-promise';

/** About what a row and the cache's own records of it take. */
const ROW_BYTES = 1500;
const MISS_TTL_MS = 2000;
const MAX_MISSES = 10_000;
const MAX_LOOKUP_BATCH = 500;
/** A page has a form for each spelling of its address, and there are endless spellings. */
const MAX_FORMS = 8;

/** A paste's body, or something made from it, that lives and dies with the paste's entry. */
export interface Form {
  bytes: Uint8Array;
  headers?: Record<string, string>;
}

interface Entry {
  paste: Paste;
  forms: Map<string, Form>;
}

interface Lookup {
  result: Promise<Paste | null>;
  /** What this process learnt while the query was out, which the query's answer may predate. */
  newer?: Paste;
}

function entryBytes({ forms }: Entry): number {
  return [...forms.values()].reduce((sum, form) => sum + form.bytes.length, ROW_BYTES);
}

/** A small Buffer is a slice of a larger one, all of which it would keep alive uncounted. */
function compact(form: Form): Form {
  const isSlice = form.bytes.byteLength < form.bytes.buffer.byteLength;
  return isSlice ? { ...form, bytes: new Uint8Array(form.bytes) } : form;
}

/**
 * Recently used pastes, bounded in bytes. It says what a row holds, never who may read it: every
 * reader checks the row against the clock.
 */
export class HotCache {
  private readonly entries: LRUCache<string, Entry>;
  private readonly misses = new LRUCache<string, true>({ max: MAX_MISSES, ttl: MISS_TTL_MS });
  private readonly lookups = new Map<string, Lookup>();
  private readonly loads = new Map<string, Promise<Form>>();
  private readonly loadRow: (id: string) => Promise<Paste | null>;

  constructor(
    private readonly maxBytes: number,
    loadRows: (ids: string[]) => Promise<Paste[]>,
  ) {
    this.entries = new LRUCache({ maxSize: maxBytes, sizeCalculation: entryBytes });
    this.loadRow = batched(async (ids) => {
      const rows = new Map((await loadRows(ids)).map((row) => [row.id, row]));
      return ids.map((id) => rows.get(id) ?? null);
    }, MAX_LOOKUP_BATCH);
  }

  get bytesHeld(): number {
    return this.entries.calculatedSize;
  }

  versionOf(id: string): number | undefined {
    return this.entries.peek(id)?.paste.version;
  }

  /** However many ask at once for a paste that is not here, it is looked up once. */
  find(id: string): MaybePromise<Paste | null> {
    const entry = this.entries.get(id);
    if (entry) return entry.paste;
    if (this.misses.has(id)) return null;
    return (this.lookups.get(id) ?? this.lookUp(id)).result;
  }

  /** Records a row, unless a newer one is known. The forms of the row it replaces go with it. */
  put(paste: Paste): void {
    this.misses.delete(paste.id);
    const lookup = this.lookups.get(paste.id);
    if (lookup && paste.version > (lookup.newer?.version ?? 0)) lookup.newer = paste;
    if (paste.version > (this.entries.peek(paste.id)?.paste.version ?? 0)) {
      this.entries.set(paste.id, { paste, forms: new Map() });
    }
  }

  /** For a row that has changed in a way that is not known here. The next reader looks it up. */
  forget(id: string): void {
    this.entries.delete(id);
    this.misses.delete(id);
    this.lookups.delete(id);
  }

  /** The named form of a paste. However many ask at once for a missing one, it is made once. */
  form(paste: Paste, name: string, make: () => MaybePromise<Form>): MaybePromise<Form> {
    const kept = this.entryOf(paste)?.forms.get(name);
    if (kept) return kept;

    const flight = `${paste.id} ${paste.version} ${name}`;
    let load = this.loads.get(flight);
    if (!load) {
      load = Promise.resolve()
        .then(make)
        .then((form) => this.keepForm(paste, name, form))
        .finally(() => this.loads.delete(flight));
      this.loads.set(flight, load);
    }
    return load;
  }

  keepForm(paste: Paste, name: string, form: Form): Form {
    const entry = this.entryOf(paste);
    if (!entry) return form;
    const forms = new Map([...entry.forms].slice(0, MAX_FORMS - 1)).set(name, compact(form));
    const grown = { paste: entry.paste, forms };
    if (entryBytes(grown) <= this.maxBytes) this.entries.set(paste.id, grown);
    return form;
  }

  private entryOf(paste: Paste): Entry | undefined {
    const entry = this.entries.peek(paste.id);
    return entry?.paste.version === paste.version ? entry : undefined;
  }

  private lookUp(id: string): Lookup {
    const lookup: Lookup = {
      result: this.loadRow(id).then(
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
    const { newer } = lookup;
    const paste = newer && newer.version > (row?.version ?? 0) ? newer : row;
    const forgotten = this.lookups.get(id) !== lookup;
    if (forgotten) return paste;

    this.lookups.delete(id);
    if (paste) this.put(paste);
    else this.misses.set(id, true);
    return paste;
  }
}
