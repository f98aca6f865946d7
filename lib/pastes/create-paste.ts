import { subtle } from 'node:crypto';
import { admit, type Maker } from './admit';
import { findLeaks, refusePublicLeaks } from './leak-check';
import { newToken, sha256Hex } from '@/lib/infra/crypto/digest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { KIB } from '@/lib/shared/units/size';
import type { PasteServices } from './services';
import { claimKey } from './idempotency';
import { inspectContent } from './inspect-content';
import { pasteLinks } from './metadata';
import { storePaste } from './store-paste';

export interface CreateRequest extends Maker {
  bytes: Uint8Array<ArrayBuffer>;
  idempotencyKey: string | null;
}

/** Past this size, hashing is worth a trip off the event loop. */
const HASH_INLINE_BYTES = 256 * KIB;

async function hashBody(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= HASH_INLINE_BYTES) return sha256Hex(bytes);
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

function receipt(
  services: PasteServices,
  { id, expiresAt }: { id: string; expiresAt: Date | null },
  deleteToken: string,
  warnings: CreatedPaste['warnings'],
): CreatedPaste {
  const links = pasteLinks(services.config, id);
  return { ...links, expiresAt: expiresAt?.toISOString() ?? null, deleteToken, warnings };
}

/** The one way that a paste is made. When it returns, the paste is on stable storage. */
export async function createPaste(
  services: PasteServices,
  request: CreateRequest,
): Promise<CreatedPaste> {
  const { db, log } = services;
  const { caller, bytes, options, password, idempotencyKey } = request;
  let warnings: CreatedPaste['warnings'] = [];
  const admitted = await admit(services, request, {
    size: bytes.length,
    async inspect({ visibility }) {
      const content = inspectContent(bytes, options, caller);
      if (content.charset !== null) warnings = await findLeaks(bytes, content.charset);
      refusePublicLeaks(warnings, visibility, options.allowSecrets);
      return { ...content, sha256: await hashBody(bytes) };
    },
  });

  const { sha256 } = admitted.fields;
  const claim = idempotencyKey
    ? await claimKey(services, { key: idempotencyKey, caller, options, sha256, password })
    : null;
  if (claim?.state === 'done') return receipt(services, claim, claim.deleteToken, warnings);
  const deleteToken = claim?.deleteToken ?? newToken();

  try {
    const key = claim && { keyHash: claim.keyHash, holder: claim.holder };
    const paste = await storePaste(services, { ...admitted, deleteToken, key }, bytes);
    log.info({ paste: pasteRef(paste.id), bytes: paste.size }, 'Paste created');
    return receipt(services, paste, deleteToken, warnings);
  } catch (error) {
    // If the database is what failed, the lease runs out by itself.
    if (claim) await db.releaseKey(claim.keyHash, claim.holder).catch(() => {});
    throw error;
  }
}
