// A moderator's look into a paste. It never burns and puts nothing in a cache. A look at a paste
// that is not public is recorded before any of it is read.
import { collected } from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { entryOf } from '@/lib/callers/queries/audit';
import { refusalOf } from '@/lib/pastes/access';
import { allows } from '@/lib/pastes/audience';
import { filesOf, type Readable } from '@/lib/pastes/body/manifest';
import { streamBody } from '@/lib/pastes/body/read';
import { versionsOf } from '@/lib/pastes/versions/series';
import { streamingDecoder } from '@/lib/shared/charsets/decode-text';
import { invalidField } from '@/lib/shared/errors';
import type { PreviewPlace } from '@/lib/shared/api/moderation-schemas';
import type { Preview } from '@/lib/shared/api/moderation-types';
import { KIB } from '@/lib/shared/units/size';
import { act } from '@/lib/callers/audit';
import { currentPaste } from './rulings';
import type { AbuseServices } from './services';

const PART_BYTES = 64 * KIB;
/** Read before a part, for the decoder to find where characters start, and the one that is split. */
const LEAD_BYTES = 4 * KIB;

/** A report of one version opens them all, since an edit could otherwise hide what was reported. */
async function openForReview(services: AbuseServices, id: string): Promise<Paste> {
  const paste = await currentPaste(services, id);
  const ids = (await versionsOf(services, paste)).map((version) => version.id);
  const isReported = (await services.db.reportedAmong(ids)).length > 0;
  const refusal = refusalOf(services, paste, { want: 'review', isReported });
  if (refusal) throw refusal;
  return paste;
}

/** The record outlasts the paste, so it gives a file's number and never its name. */
function chooseFile(paste: Paste, file: number) {
  const files = filesOf(paste);
  const content = (files ?? [paste])[file - 1];
  if (!content) throw invalidField('file', `expected at most ${files?.length ?? 1}.`);
  return { files, content, place: files && `File ${file} of ${files.length}` };
}

async function recordLook(
  services: AbuseServices,
  actor: string,
  paste: Paste,
  ...places: (string | null)[]
) {
  const at = places.filter(Boolean).join('. ') || null;
  if (!allows(paste).listed)
    await services.db.insertAudit([entryOf(paste.id, act(services, actor, 'view', at))]);
}

/** A character belongs to the part in which it ends. */
async function readPart(services: AbuseServices, paste: Readable, charset: string, part: number) {
  if (paste.size === 0) return '';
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
  { file, part }: PreviewPlace,
): Promise<Preview> {
  const paste = await openForReview(services, id);
  const { files, content, place } = chooseFile(paste, file);
  const { sha256, charset, imageType } = content;
  const parts = charset ? Math.max(1, Math.ceil(content.size / PART_BYTES)) : 1;
  if (part > parts) throw invalidField('part', `expected at most ${parts}.`);
  await recordLook(services, actor, paste, place, parts > 1 ? `Part ${part} of ${parts}` : null);
  return {
    title: paste.title,
    files: files?.map(({ name, size }) => ({ name, size })) ?? null,
    file,
    sha256,
    text: charset && (await readPart(services, content, charset, part)),
    part,
    parts,
    truncated: part < parts,
    imageType,
  };
}

export async function previewImage(
  services: AbuseServices,
  actor: string,
  id: string,
  file: number,
) {
  const paste = await openForReview(services, id);
  const { files, content, place } = chooseFile(paste, file);
  if (!content.imageType)
    throw invalidField(files ? 'file' : 'id', 'this is not a PNG, JPEG, GIF or WebP image.');
  await recordLook(services, actor, paste, place, 'The image');
  return { size: content.size, chunks: await streamBody(services, content, { uncached: true }) };
}

/** The server has no key, so the moderator's browser decrypts it. */
export async function previewEnvelope(services: AbuseServices, actor: string, id: string) {
  const paste = await openForReview(services, id);
  if (paste.keyCheck === null) throw invalidField('id', 'this paste is not encrypted.');
  await recordLook(services, actor, paste, 'The encrypted text');
  return { size: paste.size, chunks: await streamBody(services, paste, { uncached: true }) };
}
