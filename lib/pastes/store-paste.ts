import type { Client } from '@/lib/abuse/client';
import { type Caller, ownerIdOf, sessionEnded } from '@/lib/accounts/caller';
import type { Paste } from '@/lib/infra/db/database';
import type { NewPaste } from '@/lib/infra/db/queries/paste-queries';
import { sha256Hex } from '@/lib/infra/digest';
import type { Services } from '@/lib/infra/services';
import { withTimeLimit } from '@/lib/infra/time-limit';
import type { PasteOptions } from '@/lib/shared/paste-options';
import { isEncrypted, isPlainPublic } from './audience';
import { cacheStoredBody, packBody } from './body';
import { newBodyKey } from './body-key';
import { overQuota } from './create-rules';
import { keyInFlight } from './idempotency';
import type { Content } from './inspect-content';
import { scheduledEnding } from './lifecycle';
import { newPasteId } from './new-id';

/** With a billion public pastes, one new id in 180,000 is taken. */
const MAX_ID_ATTEMPTS = 5;

export interface Choices {
  caller: Caller;
  client: Client;
  options: PasteOptions;
  password: string | null;
}

/** The part of a row that its maker decides, as opposed to what its bytes do. */
export async function chosenFields(
  { cache, passwords }: Services,
  { caller, options, password }: Choices,
  visibility: Paste['visibility'],
  deleteToken: string,
) {
  const parent = options.forkOf === undefined ? null : await cache.find(options.forkOf);
  return {
    ownerId: ownerIdOf(caller),
    visibility,
    burn: options.burn,
    title: options.title ?? null,
    // The link of any other paste is a secret, which a fork must not pass on.
    forkOf: parent && isPlainPublic(parent) ? parent.id : null,
    passwordHash: password === null ? null : await passwords.hash(password),
    deleteTokenHash: sha256Hex(deleteToken),
  };
}

type Fields = Awaited<ReturnType<typeof chosenFields>> &
  Content &
  Pick<Paste, 'sha256' | 'held' | 'creatorHash'>;
type Placed = Pick<Paste, 'size' | 'bodyCrc32' | 'expiresAt' | 'eraseAt' | 'createdAt'> & {
  bodyKey: string;
} & Partial<Paste>;

const DISCARD_WITHIN_MS = 1000;

/** A body that cannot be removed promptly is left to the orphan collector. */
export async function discardBody({ blobs }: Services, bodyKey: string): Promise<void> {
  await withTimeLimit(DISCARD_WITHIN_MS, [], () => blobs.delete([bodyKey])).catch(() => {});
}

/** Inserts a row under a new id. `place` first puts whatever belongs to that id in the store. */
export async function insertWithNewId(
  services: Services,
  { fields, key }: { fields: Fields; key: NewPaste['key'] },
  place: (id: string) => Promise<Placed>,
): Promise<Paste & Placed> {
  for (let attempt = 0; attempt < MAX_ID_ATTEMPTS; attempt++) {
    const id = newPasteId(isPlainPublic(fields));
    const placed = await place(id);
    const paste: Paste & Placed = {
      id,
      version: 1,
      changedAt: null,
      uploaded: false,
      pending: false,
      pendingLifeMs: null,
      endReason: null,
      endAttempt: null,
      takedownReason: null,
      priorExpiresAt: null,
      restorable: false,
      eraseClaimedAt: null,
      erasedAt: null,
      ...fields,
      ...placed,
    };
    // If this throws the body stays, since the commit may have gone through.
    const outcome = await services.insertPaste({ paste, key });
    if (outcome === 'created') {
      services.uncountedCreates++;
      services.cache.put(paste);
      // Another instance that comes sooner finds it in the database.
      void services.sharedCache?.offerRow(paste);
      return paste;
    }
    await discardBody(services, placed.bodyKey);
    if (outcome === 'key_lost') throw keyInFlight();
    if (outcome === 'over_quota') throw overQuota(services.config);
    if (outcome === 'owner_gone') throw sessionEnded();
  }
  throw new Error('No free paste id was found.');
}

export interface Draft {
  fields: Fields;
  bytes: Uint8Array;
  lifeMs: number;
  key: NewPaste['key'];
}

/** The body goes first, so that a crash leaves at worst a body with no row. */
export async function storePaste(services: Services, draft: Draft): Promise<Paste> {
  const { bytes, fields, lifeMs } = draft;
  const { stored, crc32 } = await packBody(
    bytes,
    !isEncrypted(fields) && fields.imageType === null,
  );

  const paste = await insertWithNewId(services, draft, async (id) => {
    const bodyKey = newBodyKey(id, lifeMs);
    await services.blobs.put(bodyKey, stored).catch(async (error: unknown) => {
      await discardBody(services, bodyKey);
      throw error;
    });
    const now = services.now();
    const ending = scheduledEnding(now, lifeMs, services.config.eraseGraceMs);
    return { ...ending, bodyKey, bodyCrc32: crc32, size: bytes.length, createdAt: new Date(now) };
  });
  cacheStoredBody(services, paste, stored);
  return paste;
}
