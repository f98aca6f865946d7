// A large file goes the other way round from a paste: first its row, pending, and then its bytes.
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { limitCreate } from '@/lib/abuse/limits';
import { refuseBlockedHash, screenCreator } from '@/lib/abuse/screen';
import { type Caller, requireUser } from '@/lib/accounts/caller';
import type { Paste } from '@/lib/infra/db/database';
import { hmac, newToken, sameSecret } from '@/lib/infra/digest';
import { pasteRef } from '@/lib/infra/log-safety';
import type { Services } from '@/lib/infra/services';
import type { ReservedUpload } from '@/lib/shared/api-types';
import { HOUR } from '@/lib/shared/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages';
import { MIB } from '@/lib/shared/size';
import { isOwner, stillLive } from './access';
import { newBodyKey, newStagingKey } from './body-key';
import { refuseUnderLoad, settleTerms, tooLarge } from './create-rules';
import { classify } from './inspect-content';
import { scheduledEnding } from './lifecycle';
import { pasteLinks } from './metadata';
import { noteRow } from './spread-change';
import { type Choices, chosenFields, discardBody, insertWithNewId } from './store-paste';

/** A reservation is a paste that expires after this, with no grace, so the sweeper collects it. */
export const RESERVATION_MS = 2 * HOUR;

/** How much of a file is looked at to tell text from binary, and its encoding. */
const SAMPLE_BYTES = MIB;

const grantFor = ({ secret }: Services, { id, bodyKey }: Paste) =>
  hmac(secret, 'upload', id, bodyKey);

export async function reserveUpload(
  services: Services,
  size: number,
  choices: Choices,
): Promise<ReservedUpload> {
  const { config } = services;
  const { caller, client, options } = choices;
  requireUser(caller);
  const { visibility, lifeMs } = settleTerms(config, caller, options);
  const unsupported = (['burn', 'encrypted'] as const).find((option) => options[option]);
  if (unsupported)
    throw invalidField(unsupported, 'not for an upload. Send the file to /api/v1/pastes instead.');
  if (size === 0) throw new PastewellError('empty_paste', 'The file is empty. Choose another.');
  if (size > config.maxFileBytes) throw tooLarge(config.maxFileBytes);

  refuseUnderLoad(services);
  await limitCreate(services, client, caller);

  const deleteToken = newToken();
  const syntax = options.syntax ? (findLanguage(options.syntax) ?? PLAIN_TEXT) : null;
  const unknownYet = { sha256: null, charset: null, imageType: null, keyCheck: null };
  const fields = {
    ...(await chosenFields(services, choices, visibility, deleteToken)),
    ...(await screenCreator(services, client, caller)),
    ...unknownYet,
    syntax,
  };
  const now = services.now();
  const paste = await insertWithNewId(services, { fields, key: null }, async (id) => ({
    ...scheduledEnding(now, RESERVATION_MS, 0),
    uploaded: true,
    pending: true,
    pendingLifeMs: lifeMs === Infinity ? null : lifeMs,
    bodyKey: newStagingKey(id),
    bodyCrc32: 0,
    size,
    createdAt: new Date(now),
  }));

  const uploadUrl =
    (await services.blobs.presignStaging(paste.bodyKey, size, RESERVATION_MS)) ??
    `${config.siteUrl}/api/v1/uploads/${paste.id}/bytes?grant=${grantFor(services, paste)}`;
  return { ...pasteLinks(config, paste.id), deleteToken, uploadUrl };
}

/** `receive` yields exactly the size that it is given, or throws. */
export async function stageUpload(
  services: Services,
  { id, grant }: { id: string; grant: string },
  receive: (size: number) => AsyncIterable<Uint8Array>,
): Promise<void> {
  const paste = await stillLive(services, id);
  const { bodyKey, size } = paste;
  if (!paste.pending || bodyKey === null || !sameSecret(grant, grantFor(services, paste))) {
    throw new PastewellError(
      'forbidden',
      'This upload address is not valid, or its upload is complete. Reserve a new one.',
    );
  }
  await services.blobs.stage(bodyKey, size, receive(size));

  // It may have been deleted and swept, or completed from an earlier PUT, while this one ran.
  const current = await services.cache.find(id);
  if (current?.bodyKey !== bodyKey) await discardBody(services, bodyKey);
  await stillLive(services, id);
}

/** Reads the copy that readers will get, and not the staged file, which can still be replaced. */
async function examine({ blobs }: Services, bodyKey: string, paste: Paste) {
  const copy = await blobs.open(bodyKey);
  if (!copy) throw new Error('A copied upload is missing.');
  const hash = createHash('sha256');
  const start: Uint8Array[] = [];
  let [size, sum] = [0, 0];
  for await (const chunk of copy.stream as AsyncIterable<Uint8Array>) {
    if (size < SAMPLE_BYTES) start.push(chunk);
    hash.update(chunk);
    sum = crc32(chunk, sum);
    size += chunk.length;
  }
  if (size !== paste.size)
    throw invalidField(
      'size',
      `${paste.size} bytes were reserved and ${size} sent. PUT the file again.`,
    );

  const whole = Buffer.concat(start);
  const sample = whole.length < size ? withoutCutCharacter(whole) : whole;
  return { ...classify(sample, paste), sha256: hash.digest('hex'), bodyCrc32: sum | 0 };
}

/** A sample that ends inside a UTF-8 character would not pass for UTF-8. Its length stays even. */
function withoutCutCharacter(sample: Buffer): Buffer {
  let end = sample.length - 4;
  while (end > sample.length - 64 && (sample.readUInt8(end) & 0xc0) === 0x80) end -= 2;
  return sample.subarray(0, end);
}

async function copyToFinalKey(services: Services, paste: Paste, lifeMs: number) {
  const bodyKey = newBodyKey(paste.id, lifeMs);
  try {
    if (paste.bodyKey === null || !(await services.blobs.copy(paste.bodyKey, bodyKey))) {
      throw new PastewellError(
        'pending',
        'The file has not arrived. PUT it to its uploadUrl first.',
      );
    }
    const examined = await examine(services, bodyKey, paste);
    await refuseBlockedHash(services, examined.sha256);
    return { ...examined, bodyKey };
  } catch (error) {
    await discardBody(services, bodyKey);
    throw error;
  }
}

/** Makes a staged file readable. Its life counts from here. Calling it again changes nothing. */
export async function completeUpload(
  services: Services,
  caller: Caller,
  id: string,
): Promise<Paste> {
  const { cache, config, db, log } = services;
  requireUser(caller);
  const paste = await stillLive(services, id);
  if (!isOwner(caller, paste))
    throw new PastewellError(
      'forbidden',
      'Only the account that reserved an upload can complete it.',
    );
  if (!paste.pending || paste.bodyKey === null) return paste;

  const lifeMs = paste.pendingLifeMs ?? Infinity;
  let body;
  try {
    body = await copyToFinalKey(services, paste, lifeMs);
  } catch (error) {
    // A rival call may have finished, and taken the staged file away.
    const current = await stillLive(services, id);
    if (current.pending) throw error;
    return current;
  }

  const now = services.now();
  const completion = {
    ...body,
    ...scheduledEnding(now, lifeMs, config.eraseGraceMs),
    createdAt: new Date(now),
  };
  const current = await db
    .completePaste(id, paste.version, completion, new Date(now), services.stores.replica !== null)
    .catch((error: unknown) => {
      // The commit may have gone through all the same.
      cache.forget(id);
      throw error;
    });
  await noteRow(services, paste, current);

  const won = current?.bodyKey === body.bodyKey;
  await discardBody(services, won ? paste.bodyKey : body.bodyKey);
  if (!won) return completeUpload(services, caller, id);
  log.info({ paste: pasteRef(id), bytes: paste.size }, 'Paste created');
  return current;
}
