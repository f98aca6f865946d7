import { subtle } from 'node:crypto';
import type { Client } from '@/lib/abuse/client';
import { findLeaks, refusePublicLeaks } from '@/lib/abuse/leak-check';
import { limitCreate } from '@/lib/abuse/limits';
import { refuseBlockedHash, screenCreator } from '@/lib/abuse/screen';
import type { Caller } from '@/lib/accounts/caller';
import { newToken, sha256Hex } from '@/lib/infra/digest';
import { pasteRef } from '@/lib/infra/log-safety';
import type { Services } from '@/lib/infra/services';
import type { CreatedPaste } from '@/lib/shared/api-types';
import type { PasteOptions } from '@/lib/shared/paste-options';
import { KIB } from '@/lib/shared/size';
import { refuseUnderLoad, settleTerms, sizeLimit, tooLarge } from './create-rules';
import { claimKey } from './idempotency';
import { inspectContent } from './inspect-content';
import { pasteLinks } from './metadata';
import { chosenFields, storePaste } from './store-paste';

export interface CreateRequest {
  caller: Caller;
  client: Client;
  bytes: Uint8Array<ArrayBuffer>;
  options: PasteOptions;
  password: string | null;
  idempotencyKey: string | null;
}

/** Past this size, hashing is worth a trip off the event loop. */
const HASH_INLINE_BYTES = 256 * KIB;

async function hashBody(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= HASH_INLINE_BYTES) return sha256Hex(bytes);
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}

function receipt(
  services: Services,
  { id, expiresAt }: { id: string; expiresAt: Date | null },
  deleteToken: string,
  warnings: CreatedPaste['warnings'],
): CreatedPaste {
  const links = pasteLinks(services.config, id);
  return { ...links, expiresAt: expiresAt?.toISOString() ?? null, deleteToken, warnings };
}

/** The one way that a paste is made. When it returns, the paste is on stable storage. */
export async function createPaste(
  services: Services,
  request: CreateRequest,
): Promise<CreatedPaste> {
  const { config, db, log } = services;
  const { caller, client, bytes, options, password, idempotencyKey } = request;
  const { visibility, lifeMs } = settleTerms(config, caller, options);
  if (bytes.length > sizeLimit(config, caller)) throw tooLarge(sizeLimit(config, caller));
  refuseUnderLoad(services);
  await limitCreate(services, client, caller);
  const content = inspectContent(bytes, options, caller);
  const warnings = content.charset === null ? [] : await findLeaks(bytes, content.charset);
  refusePublicLeaks(warnings, visibility, options.allowSecrets);
  const sha256 = await hashBody(bytes);
  const [creator] = await Promise.all([
    screenCreator(services, client, caller),
    refuseBlockedHash(services, sha256),
  ]);

  const claim = idempotencyKey
    ? await claimKey(services, { key: idempotencyKey, caller, options, sha256, password })
    : null;
  if (claim?.state === 'done') return receipt(services, claim, claim.deleteToken, warnings);
  const deleteToken = claim?.deleteToken ?? newToken();

  try {
    const paste = await storePaste(services, {
      bytes,
      lifeMs,
      key: claim && { keyHash: claim.keyHash, holder: claim.holder },
      fields: {
        ...(await chosenFields(services, request, visibility, deleteToken)),
        ...content,
        ...creator,
        // There is nothing to wait for, since it cannot be scanned.
        ...(options.encrypted && { held: false }),
        sha256,
      },
    });
    log.info({ paste: pasteRef(paste.id), bytes: paste.size }, 'Paste created');
    return receipt(services, paste, deleteToken, warnings);
  } catch (error) {
    // If the database is what failed, the lease runs out by itself.
    if (claim) await db.releaseKey(claim.keyHash, claim.holder).catch(() => {});
    throw error;
  }
}
