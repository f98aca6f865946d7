// The archive, as docs/backup.md describes it. Every later release must read what this one writes.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { hmac } from '@/lib/infra/crypto/digest';
import { PastewellError } from '@/lib/shared/errors';
import { MIB } from '@/lib/shared/units/size';

/** Goes up only when the layout changes. A change to a table is told by the migration's name. */
export const FORMAT = 1;

export const MANIFEST_ENTRY = 'pastewell-backup.json';
export const END_ENTRY = 'end.json';
export const BODIES_FOLDER = 'bodies/';
export const ROWS_ENTRY = /^rows\/([a-z0-9_]+)\/\d+\.jsonl$/;

export const ROWS_PER_ENTRY = 500;
/** For any entry but a body. Rows are a few kilobytes at most. */
export const MAX_TEXT_ENTRY_BYTES = 64 * MIB;

/** Small bodies are held whole, this many at a time. Larger ones are streamed, one by one. */
export const BODIES_AT_ONCE = 16;

/** What every format's manifest must hold, so that an older release can say which one to use. */
export const originSchema = z.object({
  format: z.number(),
  /** The version of Pastewell that wrote it. */
  release: z.string().regex(/^[\w.+-]{1,255}$/),
});

export const manifestSchema = originSchema.extend({
  /** The last migration of the database that was read. */
  migration: z.string().regex(/^\w{1,255}$/),
  startedAt: z.iso.datetime(),
  secretCheck: z.string(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const endSchema = z.object({
  sha256: z.string(),
  /** Pastes that should have had a body, of which no store had a sound copy. */
  lostBodies: z.number(),
});
export type End = z.infer<typeof endSchema>;

/** Tells whether two installations have the same AUTH_SECRET, which is itself never archived. */
export const secretCheckOf = (secret: string) => hmac(secret, 'backup');

/** SHA-256 over each entry's name, size and bytes, in order, and last over what the end marker says. */
export class ArchiveDigest {
  private readonly hash = createHash('sha256');

  async *entry(
    name: string,
    size: number,
    chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  ) {
    this.hash.update(`${name}\n${size}\n`);
    for await (const chunk of chunks) {
      this.hash.update(chunk);
      yield chunk;
    }
  }

  finish({ lostBodies }: Omit<End, 'sha256'>): string {
    return this.hash.copy().update(`${lostBodies}\n`).digest('hex');
  }
}

export function refusal(detail: string): PastewellError {
  return new PastewellError('invalid_request', detail);
}
