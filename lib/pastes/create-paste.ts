import { admit, type Maker } from './admit';
import { refusePublicLeaks } from './leak-check';
import { newToken } from '@/lib/infra/crypto/digest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import type { PasteServices } from './services';
import { claimKey } from './idempotency';
import { inspectSent, type Sent, settleFiles, sizeOf } from './inspect-sent';
import { pasteLinks } from './metadata';
import { storePaste } from './store-paste';
import { refuseConflict } from './versions/revise';
import type { Plain } from './body/write';

export interface CreateRequest extends Maker {
  /** Its bytes, or its files. */
  sent: Sent;
  idempotencyKey: string | null;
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
  const { caller, password, idempotencyKey } = request;
  const [sent, options] = settleFiles(request.sent, request.options);
  let plain: Plain = { bytes: new Uint8Array() };
  let warnings: CreatedPaste['warnings'] = [];
  const admitted = await admit(
    services,
    { ...request, options },
    {
      size: sizeOf(sent),
      async inspect(terms) {
        const found = await inspectSent(sent, options, terms);
        ({ plain, warnings } = found);
        refusePublicLeaks(warnings, terms.visibility, options.allowSecrets);
        return found.inspected;
      },
    },
  );

  const { sha256 } = admitted.fields;
  const claim = idempotencyKey
    ? await claimKey(services, { key: idempotencyKey, caller, options, sha256, password })
    : null;
  if (claim?.state === 'done') return receipt(services, claim, claim.deleteToken, warnings);
  const deleteToken = claim?.deleteToken ?? newToken();

  try {
    if (admitted.revising) refuseConflict(admitted.revising);
    const key = claim && { keyHash: claim.keyHash, holder: claim.holder };
    const paste = await storePaste(services, { ...admitted, deleteToken, key }, plain);
    log.info({ paste: pasteRef(paste.id), bytes: paste.size }, 'Paste created');
    return receipt(services, paste, deleteToken, warnings);
  } catch (error) {
    // If the database is what failed, the lease runs out by itself.
    if (claim) await db.releaseKey(claim.keyHash, claim.holder).catch(() => {});
    throw error;
  }
}
