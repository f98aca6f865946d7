import { refuseBannedAddress } from '@/lib/callers/screen';
import { collected } from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { isWide } from '@/lib/shared/charsets/names';
import { HEAD_BYTES } from '@/lib/shared/charsets/unicode';
import { isPastewellError, PastewellError } from '@/lib/shared/errors';
import { STREAM_IDLE_MS, STREAM_LONGEST_MS } from '@/lib/shared/limits';
import { SECOND } from '@/lib/shared/units/duration';
import { formatLimit } from '@/lib/shared/units/size';
import { type Credentials, findPaste, isMaker } from '../access';
import { goneFor } from '../gone';
import { discardChunks, writeChunks } from '../body/chunks';
import { streamBody } from '../body/read';
import { isUnsealed, type Stream, streamOf } from '../body/stream';
import { classify, notText } from '../inspect-content';
import { makingRoom } from '../make-room';
import { refuseStranger } from '../refuse-stranger';
import type { PasteServices } from '../services';
import { noteRow } from '../spread-change';
import { goneReason } from '../state';
import { ownerGone } from '../store-paste';
import { overQuota } from '../terms';
import { sealIfDue, sealPaste } from './seal';

/** Every byte is scanned this long after it came, at the latest. */
const SCAN_AFTER_MS = 30 * SECOND;
/** An append takes its time before it commits, and perhaps from another machine's clock. */
const SCAN_MARGIN_MS = 5 * SECOND;
const MAX_ATTEMPTS = 5;

export type Writer = Pick<Credentials, 'caller' | 'client' | 'deleteToken'> & { id: string };

/** Reads a body of up to `limit` bytes, which count as memory in use until `consume` ends. */
type Receive = (limit: number, consume: (bytes: Uint8Array) => Promise<Paste>) => Promise<Paste>;

/** With `fromPrimary`, no cache may answer. */
async function openToWrite(services: PasteServices, writer: Writer, fromPrimary: boolean) {
  if (fromPrimary) services.cache.forget(writer.id);
  await refuseStranger(services, writer.id, writer);
  const paste = await findPaste(services, writer.id);
  const mayWrite = isMaker(paste, writer);
  const reason = goneReason(paste, services.now());
  if (reason) throw goneFor(paste, reason, mayWrite);
  if (mayWrite) return sealIfDue(services, paste);
  throw new PastewellError(
    'forbidden',
    'To write to this paste, sign in as its owner or send its delete token in X-Delete-Token.',
  );
}

function conflict(paste: Paste, what: string): PastewellError {
  const { size } = paste;
  if (isUnsealed(paste))
    return new PastewellError('conflict', `${what} Continue from offset ${size}.`, { size });
  const detail = `This paste is sealed at ${size} bytes, and takes no more. Start a new one for the rest.`;
  return new PastewellError('conflict', detail, { size, sealed: true });
}

/** The part of `bytes` that the paste does not have yet. The rest must be a true repeat. */
async function newPart(services: PasteServices, paste: Paste, offset: number, bytes: Uint8Array) {
  const known = Math.min(bytes.length, paste.size - offset);
  if (known === 0) return bytes;
  const range = { start: offset, end: offset + known - 1 };
  const stored = await collected(await streamBody(services, paste, { range }));
  if (stored.equals(bytes.subarray(0, known))) return bytes.subarray(known);
  throw conflict(paste, 'The paste has other bytes at that offset.');
}

/** As for any paste, only its start is judged. UTF-16 shows there too, and readers must know of it. */
function charsetAfter(paste: Paste, added: Uint8Array, mayBeBinary: boolean): string | null {
  if (paste.size >= HEAD_BYTES || added.length === 0 || isWide(paste.charset)) return paste.charset;
  const { charset } = classify(added.subarray(0, HEAD_BYTES), { syntax: 'text' });
  if (charset === null && !mayBeBinary) throw notText();
  const takesIt = paste.size === 0 && streamOf(paste).guessesCharset && isWide(charset);
  return takesIt ? charset : paste.charset;
}

/** Null if the row has changed since it was read. */
async function grow(services: PasteServices, paste: Paste, added: Uint8Array, isTrusted: boolean) {
  const charset = charsetAfter(paste, added, isTrusted);
  const before = streamOf(paste);
  const placed = await writeChunks(services, before, added);
  if (!placed) return null;

  const now = services.now();
  const scanAt = added.length > 0 && now > before.scanCovers ? now + SCAN_AFTER_MS : null;
  const scanCovers = scanAt === null ? before.scanCovers : scanAt - SCAN_MARGIN_MS;
  const grown = {
    ...paste,
    charset,
    size: paste.size + added.length,
    stream: JSON.stringify({ ...before, chunks: placed.chunks, scanCovers } satisfies Stream),
    sealAt: new Date(Math.min(now + STREAM_IDLE_MS, paste.createdAt.getTime() + STREAM_LONGEST_MS)),
    version: paste.version + 1,
    changedAt: new Date(now),
  };
  const outcome = await makingRoom(services, paste.ownerId, () =>
    services.pastes.grow({ before: paste, after: grown, scanAt }),
  ).catch((error: unknown) => {
    // The commit may have gone through all the same, so the chunks stay.
    services.cache.forget(paste.id);
    throw error;
  });

  discardChunks(services, before, outcome === 'grown' ? placed.replaced : placed.written);
  if (typeof outcome === 'object') throw outcome.refusal;
  if (outcome === 'over_quota') throw overQuota(services.config);
  if (outcome === 'owner_gone') throw ownerGone();
  if (outcome === 'changed') return null;
  await noteRow(services, paste, grown);
  return grown;
}

function pastLimit(limit: number, { size }: Paste): PastewellError {
  const detail = `That would take the paste over the limit of ${formatLimit(limit)}, so it is sealed with the ${size} bytes that it had.`;
  return new PastewellError('too_large', detail, { limit, size, sealed: true });
}

/** Appends at `offset`. When it returns, the bytes are on stable storage. */
export async function appendToStream(
  services: PasteServices,
  writer: Writer,
  offset: number,
  receive: Receive,
): Promise<Paste> {
  const { config } = services;
  await refuseBannedAddress(services, writer.client, writer.caller);
  let paste = await openToWrite(services, writer, false);
  // The append before may have gone to another instance.
  if (paste.size !== offset) paste = await openToWrite(services, writer, true);
  if (offset > paste.size) throw conflict(paste, 'That offset is past the end of the paste.');
  const isTrusted = paste.ownerId !== null || writer.caller.kind === 'operator';
  const limit = isTrusted ? config.maxPasteBytes : config.maxAnonymousBytes;

  async function add(bytes: Uint8Array): Promise<Paste> {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const added = await newPart(services, paste, offset, bytes);
      if (!isUnsealed(paste)) {
        if (bytes.length > 0 && added.length === 0) return paste;
        throw conflict(paste, '');
      }
      const grown = await grow(services, paste, added, isTrusted);
      if (grown) return grown;
      paste = await openToWrite(services, writer, true);
    }
    throw new PastewellError('pending', 'This paste was being changed just then. Send it again.');
  }

  try {
    return await receive(Math.max(0, limit - offset), add);
  } catch (error) {
    if (!isPastewellError(error) || !['too_large', 'quota_exceeded'].includes(error.code))
      throw error;
    const sealed = await sealPaste(services, paste);
    if (error.code === 'too_large') throw pastLimit(limit, sealed);
    const facts = { ...error.facts, size: sealed.size, sealed: true } as const;
    throw new PastewellError(error.code, `${error.message} The paste is now sealed.`, facts);
  }
}

/** Makes it an ordinary paste. Calling it again changes nothing. */
export async function endStream(services: PasteServices, writer: Writer): Promise<Paste> {
  await sealPaste(services, await openToWrite(services, writer, true));
  return openToWrite(services, writer, false);
}
