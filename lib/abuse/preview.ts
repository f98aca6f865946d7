// A moderator's look into a paste: the one read that passes `openPaste` by. It never burns, puts
// nothing in a cache, and what is guarded is recorded before any of it is read.
import { buffer } from 'node:stream/consumers';
import type { ByteRange } from '@/lib/infra/blobs/blob-store';
import { sliced, through } from '@/lib/infra/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { entryOf } from '@/lib/infra/db/queries/audit-queries';
import type { Services } from '@/lib/infra/services';
import { gone } from '@/lib/pastes/access';
import { isProtected } from '@/lib/pastes/audience';
import { streamBody, streamBodyUncached } from '@/lib/pastes/body';
import { goneReason } from '@/lib/pastes/lifecycle';
import { streamingDecoder } from '@/lib/shared/decode-text';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { Preview } from '@/lib/shared/moderation-types';
import { KIB } from '@/lib/shared/size';
import { act } from './audit';
import { currentPaste } from './rulings';

const PART_BYTES = 64 * KIB;
/** Read before a part, for the decoder to find where characters start, and the one that is split. */
const LEAD_BYTES = 4 * KIB;

async function openForReview(services: Services, id: string): Promise<Paste> {
  const paste = await currentPaste(services, id);
  const reason = goneReason(paste, services.now());
  if (reason && (paste.takedownReason === null || paste.eraseClaimedAt)) throw gone(reason);
  if (isProtected(paste) && (await services.db.reportsOf(id, false, 1)).length === 0) {
    throw new PastewellError(
      'forbidden',
      'A private, password or burn paste can be looked at only once it is reported or flagged.',
    );
  }
  return paste;
}

async function recordLook(services: Services, actor: string, paste: Paste, at: string | null) {
  if (isProtected(paste))
    await services.db.insertAudit([entryOf(paste.id, act(services, actor, 'view', at))]);
}

/** An uploaded file is read from that place on, and is never cached. */
async function readRange(services: Services, paste: Paste, range: ByteRange): Promise<Buffer> {
  if (paste.uploaded) return buffer(await streamBody(services, paste, range));
  const whole = await streamBodyUncached(services, paste);
  return buffer(through(whole, (chunks) => sliced(chunks, range)));
}

/** A character belongs to the part in which it ends. */
async function readPart(services: Services, paste: Paste, charset: string, part: number) {
  const start = (part - 1) * PART_BYTES;
  const end = Math.min(start + PART_BYTES, paste.size);
  const lead = Math.min(start, LEAD_BYTES);
  const bytes = await readRange(services, paste, { start: start - lead, end: end - 1 });
  const decoder = streamingDecoder(charset);
  decoder.write(bytes.subarray(0, lead));
  return decoder.write(bytes.subarray(lead)) + (end < paste.size ? '' : (decoder.end() ?? ''));
}

export async function preview(
  services: Services,
  actor: string,
  id: string,
  part: number,
): Promise<Preview> {
  const paste = await openForReview(services, id);
  const { title, sha256, charset, imageType, size } = paste;
  const parts = charset ? Math.ceil(size / PART_BYTES) : 1;
  if (part > parts) throw invalidField('part', `expected at most ${parts}.`);
  await recordLook(services, actor, paste, parts > 1 ? `Part ${part} of ${parts}` : null);
  const text = charset && (await readPart(services, paste, charset, part));
  return { title, sha256, text, part, parts, truncated: part < parts, imageType };
}

export async function previewImage(services: Services, actor: string, id: string) {
  const paste = await openForReview(services, id);
  if (!paste.imageType)
    throw invalidField('id', 'this paste is not a PNG, JPEG, GIF or WebP image.');
  await recordLook(services, actor, paste, 'The image');
  return { size: paste.size, chunks: await streamBodyUncached(services, paste) };
}
