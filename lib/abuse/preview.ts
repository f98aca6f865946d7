// A moderator's look into a paste. It never burns and puts nothing in a cache. A look at a paste
// that is not public is recorded before any of it is read.
import { collected } from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { entryOf } from '@/lib/callers/queries/audit';
import { refusalOf } from '@/lib/pastes/access';
import { allows } from '@/lib/pastes/audience';
import { streamBody } from '@/lib/pastes/body/read';
import { streamingDecoder } from '@/lib/shared/charsets/decode-text';
import { invalidField } from '@/lib/shared/errors';
import type { Preview } from '@/lib/shared/api/moderation-types';
import { KIB } from '@/lib/shared/units/size';
import { act } from '@/lib/callers/audit';
import { currentPaste } from './rulings';
import type { AbuseServices } from './services';

const PART_BYTES = 64 * KIB;
/** Read before a part, for the decoder to find where characters start, and the one that is split. */
const LEAD_BYTES = 4 * KIB;

async function openForReview(services: AbuseServices, id: string): Promise<Paste> {
  const paste = await currentPaste(services, id);
  const isReported = (await services.db.reportsOf(id, false, 1)).length > 0;
  const refusal = refusalOf(services, paste, { want: 'review', isReported });
  if (refusal) throw refusal;
  return paste;
}

async function recordLook(services: AbuseServices, actor: string, paste: Paste, at: string | null) {
  if (!allows(paste).listed)
    await services.db.insertAudit([entryOf(paste.id, act(services, actor, 'view', at))]);
}

/** A character belongs to the part in which it ends. */
async function readPart(services: AbuseServices, paste: Paste, charset: string, part: number) {
  const start = (part - 1) * PART_BYTES;
  const end = Math.min(start + PART_BYTES, paste.size);
  const lead = Math.min(start, LEAD_BYTES);
  const range = { start: start - lead, end: end - 1 };
  const bytes = await collected(await streamBody(services, paste, { range, uncached: true }));
  const decoder = streamingDecoder(charset);
  decoder.write(bytes.subarray(0, lead));
  return decoder.write(bytes.subarray(lead)) + (end < paste.size ? '' : (decoder.end() ?? ''));
}

export async function preview(
  services: AbuseServices,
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

export async function previewImage(services: AbuseServices, actor: string, id: string) {
  const paste = await openForReview(services, id);
  if (!paste.imageType)
    throw invalidField('id', 'this paste is not a PNG, JPEG, GIF or WebP image.');
  await recordLook(services, actor, paste, 'The image');
  return { size: paste.size, chunks: await streamBody(services, paste, { uncached: true }) };
}

/** The server has no key, so the moderator's browser decrypts it. */
export async function previewEnvelope(services: AbuseServices, actor: string, id: string) {
  const paste = await openForReview(services, id);
  if (paste.keyCheck === null) throw invalidField('id', 'this paste is not encrypted.');
  await recordLook(services, actor, paste, 'The encrypted text');
  return { size: paste.size, chunks: await streamBody(services, paste, { uncached: true }) };
}
