import { sessionEnded } from '@/lib/callers/caller';
import type { Paste } from '@/lib/infra/db/database';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { PastewellError } from '@/lib/shared/errors';
import type { Admitted } from './admit';
import { allows } from './audience';
import type { Body } from './body/body';
import { cacheGzip } from './body/read';
import { discardBody, packBody, type Plain, putBody } from './body/write';
import { keyInFlight } from './idempotency';
import { scheduledEnding } from './lifecycle';
import { makingRoom } from './make-room';
import { newPasteId } from './new-id';
import type { Ending, NewPaste } from './queries/pastes';
import { inboxFull, refuseLateSender } from './requests/receive';
import type { PasteServices } from './services';
import { spreadChanges } from './spread-change';
import { overQuota } from './terms';
import { refuseLostRace } from './versions/revise';

/** With a billion public pastes, one new id in 180,000 is taken. */
const MAX_ID_ATTEMPTS = 5;

export const ownerGone = () =>
  new PastewellError('forbidden', 'The account that owns this paste is banned or deleted.');

export interface Keyed {
  deleteToken: string;
  key: NewPaste['key'];
}

type Draft = Admitted & Keyed;

type Placed = Body & Ending & Pick<Paste, 'createdAt'> & Partial<Paste>;

/** Inserts a row under a new id. `place` first puts whatever belongs to that id in the store. */
export async function insertWithNewId(
  services: PasteServices,
  { fields, deleteToken, key, revising }: Draft,
  place: (id: string) => Promise<Placed>,
): Promise<Paste & Placed> {
  const base = revising?.base;
  for (let attempt = 0; attempt < MAX_ID_ATTEMPTS; attempt++) {
    const id = newPasteId(allows(fields).listed);
    const placed = await place(id);
    const paste: Paste & Placed = {
      id,
      version: 1,
      changedAt: null,
      deleteTokenHash: sha256Hex(deleteToken),
      fileNames: null,
      manifest: null,
      seriesId: null,
      revision: null,
      nextId: null,
      views: null,
      pending: false,
      pendingLifeMs: null,
      sealAt: null,
      stream: null,
      takedownReason: null,
      priorExpiresAt: null,
      restorable: false,
      eraseClaimedAt: null,
      erasedAt: null,
      ...fields,
      ...placed,
    };
    // If this throws the body stays, since the commit may have gone through.
    const inserting = makingRoom(services, paste.ownerId, () =>
      services.pastes.insert({ paste, key, base }),
    );
    const outcome = await (base
      ? inserting.finally(() => spreadChanges(services, [base.id]))
      : inserting);
    if (outcome === 'created') {
      services.pastes.made++;
      services.cache.put(paste);
      // Another instance that comes sooner finds it in the database.
      void services.sharedCache?.offerRow(paste);
      return paste;
    }
    await discardBody(services, placed.bodyKey);
    const { requestId } = paste;
    if (typeof outcome === 'object') throw requestId ? inboxFull() : outcome.refusal;
    if (outcome === 'key_lost') throw keyInFlight();
    if (outcome === 'base_changed' && base) await refuseLostRace(services, base);
    if (outcome === 'over_quota') throw requestId ? inboxFull() : overQuota(services.config);
    if (requestId && outcome !== 'id_taken') await refuseLateSender(services, requestId);
    if (outcome === 'owner_gone') throw base ? ownerGone() : sessionEnded();
  }
  throw new Error('No free paste id was found.');
}

/** The body goes first, so that a crash leaves at worst a body with no row. */
export async function storePaste(
  services: PasteServices,
  draft: Draft,
  plain: Plain,
): Promise<Paste> {
  const { fields, lifeMs, revising } = draft;
  const compressible = fields.keyCheck === null && fields.imageType === null;
  const { packed, ...manifest } = await packBody(plain, compressible);
  const paste = await insertWithNewId(services, draft, async (id) => {
    const body = await putBody(services, { id, lifeMs, size: plain.bytes.length }, packed);
    const now = services.now();
    const leftMs = revising ? (revising.newest.expiresAt?.getTime() ?? Infinity) - now : lifeMs;
    const ending = scheduledEnding(now, leftMs, services.config.eraseGraceMs);
    return { ...body, ...manifest, ...ending, createdAt: new Date(now) };
  });
  cacheGzip(services, paste, packed);
  return paste;
}
