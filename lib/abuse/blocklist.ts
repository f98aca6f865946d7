import { setTimeout as sleep } from 'node:timers/promises';
import { entryOf } from '@/lib/callers/queries/audit';
import { isBlockedHash } from '@/lib/callers/screen';
import type { Paste } from '@/lib/infra/db/database';
import { filesOf } from '@/lib/pastes/body/manifest';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { type Block, sha256Schema } from '@/lib/shared/api/moderation-schemas';
import type { ImportCounts } from '@/lib/shared/api/moderation-types';
import { act } from '@/lib/callers/audit';
import type { HashBlock } from './queries/sanctions';
import type { Finding } from './scan/scan-result';
import type { AbuseServices } from './services';

/** Few enough that a create which queues behind one batch hardly notices. */
const BATCH = 250;
const MAX_LINE_CHARACTERS = 4096;
/** Alone, as `sha256sum` prints it, or as the first column of a CSV file. */
const HASH_LINE = /^[\\"]?([0-9a-f]{64})(?![0-9a-z])/i;
/** Further along it must be a whole cell, so that a hash in a URL or a remark is not taken. */
const HASH_CELL = /[,;|\t] *["']?([0-9a-f]{64})["']? *(?:[,;|\t]|$)/i;

export function hashBlock(services: AbuseServices, actor: string, block: Block): HashBlock {
  return { ...block, act: act(services, actor, 'block-hash', block.reason) };
}

/** One for each file of a saved paste whose hash is blocked, and one if its own is. */
export async function blocklistFindings(services: AbuseServices, paste: Paste): Promise<Finding[]> {
  const blocked = await Promise.all(
    [paste, ...(filesOf(paste) ?? [])].map(({ sha256 }) => isBlockedHash(services, sha256)),
  );
  const found = { scanner: 'blocklist', rule: 'A blocked hash', verdict: 'confirmed' } as const;
  return blocked.flatMap((is, file) => (is ? { ...found, file: file || undefined } : []));
}

export async function unblockHash(
  services: AbuseServices,
  actor: string,
  given: string,
): Promise<void> {
  const sha256 = sha256Schema.safeParse(given).data;
  if (sha256 && (await services.db.unblockHash(sha256, act(services, actor, 'unblock-hash'))))
    return;
  throw new PastewellError('not_found', 'That hash is not blocked.');
}

/** A list of hashes is ASCII, so dropping NULs and byte order marks reads it in any Unicode form. */
async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncIterable<string[]> {
  let rest = '';
  for await (const chunk of chunks) {
    const text =
      rest +
      Buffer.from(chunk)
        .toString('latin1')
        .replace(/[\0\x80-\xff]/g, '');
    const lines = text.split(/\r\n|\n|\r(?=.)/);
    rest = lines.pop() ?? '';
    yield lines;
    if (rest.length > MAX_LINE_CHARACTERS) {
      throw invalidField(
        'body',
        `expected one hash a line, and lines of at most ${MAX_LINE_CHARACTERS} characters.`,
      );
    }
  }
  yield [rest];
}

/** What it has read stays blocked if it is cut short, and running it again does no harm. */
export async function importHashes(
  services: AbuseServices,
  actor: string,
  reason: string,
  chunks: AsyncIterable<Uint8Array>,
) {
  const { db, shutdown } = services;
  const counts: ImportCounts = { added: 0, alreadyBlocked: 0, skipped: 0, firstSkippedLine: null };
  const waiting: string[] = [];

  async function save(): Promise<void> {
    const [started, batch] = [performance.now(), waiting.splice(0)];
    const added = await db.blockHashes(batch, reason);
    counts.added += added;
    counts.alreadyBlocked += batch.length - added;
    await sleep(performance.now() - started, undefined, { signal: shutdown.signal });
  }

  let number = 0;
  try {
    for await (const lines of linesOf(chunks)) {
      for (const line of lines) {
        number++;
        const row = line.trim();
        if (row === '' || row.startsWith('#')) continue;
        const hash = (HASH_LINE.exec(row) ?? HASH_CELL.exec(row))?.[1];
        if (hash) {
          if (waiting.push(hash.toLowerCase()) === BATCH) await save();
        } else {
          counts.skipped++;
          counts.firstSkippedLine ??= number;
        }
      }
    }
    if (waiting.length > 0) await save();
    return counts;
  } finally {
    const done = act(services, actor, 'import-hashes', `${counts.added} added: ${reason}`);
    await db.insertAudit([entryOf('blocklist', done)]);
  }
}
