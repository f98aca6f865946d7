import type { Paste } from '@/lib/infra/db/database';
import type { NewPaste } from '@/lib/infra/db/queries/paste-queries';
import type { Services } from '@/lib/infra/services';
import { isEncrypted, isPlainPublic } from './audience';
import { cacheStoredBody, packBody } from './body';
import { newBodyKey } from './body-key';
import { keyInFlight } from './idempotency';
import { scheduledEnding } from './lifecycle';
import { newPasteId } from './new-id';

/** With a billion public pastes, one new id in 180,000 is taken. */
const MAX_ID_ATTEMPTS = 5;

export interface Draft {
  fields: Pick<
    Paste,
    | 'visibility'
    | 'burn'
    | 'title'
    | 'syntax'
    | 'charset'
    | 'sha256'
    | 'keyCheck'
    | 'passwordHash'
    | 'deleteTokenHash'
    | 'forkOf'
  >;
  bytes: Uint8Array;
  lifeMs: number;
  key: NewPaste['key'];
}

/** The body goes first, so that a crash leaves at worst a body with no row. */
export async function storePaste(services: Services, { fields, bytes, lifeMs, key }: Draft) {
  const { blobs, cache, config } = services;
  const { stored, crc32 } = await packBody(bytes, !isEncrypted(fields));
  // A body that cannot be removed now is left to the orphan collector.
  const discard = (bodyKey: string) => blobs.delete([bodyKey]).catch(() => {});

  for (let attempt = 0; attempt < MAX_ID_ATTEMPTS; attempt++) {
    const id = newPasteId(isPlainPublic(fields));
    const bodyKey = newBodyKey(id, lifeMs);
    await blobs.put(bodyKey, stored).catch(async (error: unknown) => {
      await discard(bodyKey);
      throw error;
    });

    const now = services.now();
    const paste: Paste = {
      ...fields,
      ...scheduledEnding(now, lifeMs, config.eraseGraceMs),
      id,
      version: 1,
      size: bytes.length,
      bodyKey,
      bodyCrc32: crc32,
      createdAt: new Date(now),
      eraseClaimedAt: null,
      erasedAt: null,
    };
    // If this throws the body stays, since the commit may have gone through.
    const outcome = await services.insertPaste({ paste, key });
    if (outcome === 'created') {
      cache.put(paste);
      cacheStoredBody(services, paste, stored);
      return paste;
    }
    await discard(bodyKey);
    if (outcome === 'key_lost') throw keyInFlight();
  }
  throw new Error('No free paste id was found.');
}
