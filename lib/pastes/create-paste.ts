import { admit, type Maker } from './admit';
import { refusePublicLeaks } from './leak-check';
import { newToken } from '@/lib/infra/crypto/digest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import type { PasteServices } from './services';
import { claimKey } from './idempotency';
import { inspectRedacted } from './inspect-redacted';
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

type Notes = Pick<CreatedPaste, 'warnings' | 'redacted'>;

function receipt(
  services: PasteServices,
  { id, expiresAt }: { id: string; expiresAt: Date | null },
  deleteToken: string,
  notes: Notes,
): CreatedPaste {
  const links = pasteLinks(services.config, id);
  return { ...links, expiresAt: expiresAt?.toISOString() ?? null, deleteToken, ...notes };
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
  let notes: Notes = { warnings: [] };
  const admitted = await admit(
    services,
    { ...request, options },
    {
      size: sizeOf(sent),
      async inspect(terms) {
        const found = options.redact
          ? await inspectRedacted(sent, options.redact, options, terms)
          : await inspectSent(sent, options, terms);
        const { inspected, plain: toStore, ...rest } = found;
        [plain, notes] = [toStore, rest];
        refusePublicLeaks(notes.warnings, terms.visibility, options.allowSecrets);
        return inspected;
      },
    },
  );

  const { sha256 } = admitted.fields;
  const claim = idempotencyKey
    ? await claimKey(services, { key: idempotencyKey, caller, options, sha256, password })
    : null;
  if (claim?.state === 'done') return receipt(services, claim, claim.deleteToken, notes);
  const deleteToken = claim?.deleteToken ?? newToken();

  try {
    if (admitted.revising) refuseConflict(admitted.revising);
    const key = claim && { keyHash: claim.keyHash, holder: claim.holder };
    const paste = await storePaste(services, { ...admitted, deleteToken, key }, plain);
    log.info({ paste: pasteRef(paste.id), bytes: paste.size }, 'Paste created');
    return receipt(services, paste, deleteToken, notes);
  } catch (error) {
    // If the database is what failed, the lease runs out by itself.
    if (claim) await db.releaseKey(claim.keyHash, claim.holder).catch(() => {});
    throw error;
  }
}
