// A large file goes the other way round from a paste: first its row, pending, and then its bytes.
import { refuseBlockedHash } from '@/lib/callers/screen';
import { type Caller, requireUser } from '@/lib/callers/caller';
import type { Paste } from '@/lib/infra/db/database';
import { hmac, newToken, sameSecret } from '@/lib/infra/crypto/digest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { ReservedUpload } from '@/lib/shared/api/api-types';
import { RESERVATION_MS } from '@/lib/shared/limits';
import { SECOND } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { isMaker, stillActive } from './access';
import { gone } from './gone';
import { admit, type Maker } from './admit';
import { adoptStaged, discardBody, reserveBody } from './body/write';
import type { PasteServices } from './services';
import { classify } from './inspect-content';
import { scheduledEnding } from './lifecycle';
import { pasteLinks } from './metadata';
import { refuseStranger } from './refuse-stranger';
import { noteRow } from './spread-change';
import { goneReason, stateOf } from './state';
import { insertWithNewId } from './store-paste';
import { refuseOverCdnLimit } from './upload-limit';

const RECHECK_MS = SECOND;

type Bytes = AsyncIterable<Uint8Array>;

const isReserved = ({ now }: PasteServices, paste: Paste) =>
  stateOf(paste, now()).is === 'reserved';

const grantFor = ({ secret }: PasteServices, { id, bodyKey }: Paste) =>
  hmac(secret, 'upload', id, bodyKey);

export async function reserveUpload(
  services: PasteServices,
  size: number,
  maker: Maker,
  cdnLoop: string | null = null,
): Promise<ReservedUpload> {
  const { config } = services;
  const { options } = maker;
  requireUser(maker.caller);
  const unsupported = (['maxViews', 'burn', 'encrypted', 'revises'] as const).find(
    (option) => options[option],
  );
  if (unsupported)
    throw invalidField(
      unsupported,
      'an upload cannot have this option. Send the file to /api/v1/pastes instead.',
    );
  if (options.redact)
    throw invalidField(
      'redact',
      'an upload goes straight to storage. Mask the file first, as pastewell --redact does.',
    );
  if (size === 0) throw new PastewellError('empty_paste', 'The file is empty. Choose another.');
  refuseOverCdnLimit(services, size, cdnLoop);

  const syntax = options.syntax ? (findLanguage(options.syntax) ?? PLAIN_TEXT) : null;
  const admitted = await admit(services, maker, {
    size,
    maxBytes: config.maxFileBytes,
    inspect: async () => ({
      syntax,
      sha256: null,
      charset: options.charset ?? null,
      imageType: null,
      keyCheck: null,
    }),
  });
  const [deleteToken, now] = [newToken(), services.now()];
  const paste = await insertWithNewId(
    services,
    { ...admitted, deleteToken, key: null },
    async (id) => ({
      ...reserveBody(id, size),
      ...scheduledEnding(now, RESERVATION_MS, 0),
      pending: true,
      pendingLifeMs: admitted.lifeMs === Infinity ? null : admitted.lifeMs,
      createdAt: new Date(now),
    }),
  );
  const uploadUrl =
    (await services.blobs.presignStaging(paste.bodyKey, size, RESERVATION_MS)) ??
    `${config.siteUrl}/api/v1/uploads/${paste.id}/bytes?grant=${grantFor(services, paste)}`;
  return { ...pasteLinks(config, paste.id), deleteToken, uploadUrl };
}

const notReserved = () =>
  new PastewellError(
    'forbidden',
    'This upload URL is not valid, or its upload is already complete. Start a new upload.',
  );

/** A PUT can last for hours, and any instance can end its reservation meanwhile. */
async function* whileReserved(services: PasteServices, id: string, chunks: Bytes) {
  let checkedAt = services.now();
  for await (const chunk of chunks) {
    if (services.now() >= checkedAt + RECHECK_MS) {
      // A fault of the database is no reason to lose the upload.
      const paste = await services.cache.find(id).catch(() => null);
      const reason = paste && goneReason(paste, services.now());
      if (paste && !isReserved(services, paste)) throw reason ? gone(reason) : notReserved();
      checkedAt = services.now();
    }
    yield chunk;
  }
}

/**
 * `receive` yields exactly the size that it is given, or throws, as it does once `signal` aborts.
 * The latest PUT takes the place of any other, which may have lost its connection unnoticed.
 */
export async function stageUpload(
  services: PasteServices,
  { id, grant }: { id: string; grant: string },
  receive: (size: number, signal: AbortSignal) => Bytes,
): Promise<void> {
  const paste = await stillActive(services, id);
  const { bodyKey, size } = paste;
  const isGranted = isReserved(services, paste) && sameSecret(grant, grantFor(services, paste));
  if (!isGranted || bodyKey === null) throw notReserved();
  const replaced = new PastewellError(
    'invalid_request',
    'A later PUT of this file replaced this one. Send one at a time.',
  );
  await services.pastes.staging.run(id, replaced, (signal) =>
    services.blobs.stage(bodyKey, size, whileReserved(services, id, receive(size, signal)), signal),
  );

  // It may have been deleted and swept, or completed from an earlier PUT, while this one ran.
  const current = await services.cache.find(id);
  if (current?.bodyKey !== bodyKey) await discardBody(services, bodyKey);
  await stillActive(services, id);
}

async function adopt(services: PasteServices, paste: Paste, stagingKey: string, lifeMs: number) {
  const adopted = await adoptStaged(services, { ...paste, lifeMs }, stagingKey);
  if (!adopted)
    throw new PastewellError('pending', 'The file has not arrived. PUT it to its uploadUrl first.');
  const { body, sha256, sample } = adopted;
  await refuseBlockedHash(services, sha256).catch(async (error: unknown) => {
    await discardBody(services, body.bodyKey);
    throw error;
  });
  return { ...body, ...classify(sample, paste), sha256 };
}

async function complete(services: PasteServices, id: string): Promise<Paste> {
  const { cache, config, db, log } = services;
  const paste = await stillActive(services, id);
  if (!isReserved(services, paste) || paste.bodyKey === null) return paste;

  const lifeMs = paste.pendingLifeMs ?? Infinity;
  let body;
  try {
    body = await adopt(services, paste, paste.bodyKey, lifeMs);
  } catch (error) {
    // A rival call may have finished, and taken the staged file away.
    const current = await stillActive(services, id);
    if (isReserved(services, current)) throw error;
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
  if (!won) return complete(services, id);
  log.info({ paste: pasteRef(id), bytes: paste.size }, 'Paste created');
  return current;
}

/** Makes a staged file readable. Its life counts from here. Calling it again changes nothing. */
export async function completeUpload(
  services: PasteServices,
  caller: Caller,
  id: string,
  deleteToken: string | null = null,
): Promise<Paste> {
  const { user } = requireUser(caller);
  await refuseStranger(services, id, { caller, deleteToken });
  const paste = await stillActive(services, id);
  if (paste.ownerId !== user.id)
    throw new PastewellError(
      'forbidden',
      'Only the account that reserved an upload can complete it.',
    );
  // The reply describes the paste, so a create-only token could otherwise look up any of its owner's.
  if (!isMaker(paste, { caller, deleteToken }))
    throw new PastewellError(
      'forbidden',
      "With a create-only token, send the upload's delete token in X-Delete-Token.",
    );
  return services.pastes.completing.run(id, () => complete(services, id));
}
