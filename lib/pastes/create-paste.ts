import { admit, type Maker } from './admit';
import { refusePublicLeaks } from './leak-check';
import { newToken } from '@/lib/infra/crypto/digest';
import type { Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import type { PasteServices } from './services';
import { claimKey } from './idempotency';
import { inspectRedacted } from './inspect-redacted';
import { inspectSent, type Sent, settleFiles, sizeOf } from './inspect-sent';
import { pasteLinks } from './metadata';
import { refuseIfEnded } from './requests/receive';
import { type Keyed, storePaste } from './store-paste';
import { refuseConflict } from './versions/revise';
import type { Plain } from './body/write';

export interface CreateRequest extends Maker {
  /** Its bytes, or its files. */
  sent: Sent;
  idempotencyKey: string | null;
}

type Notes = Pick<CreatedPaste, 'warnings' | 'redacted'>;

/** Runs `store` unless this request has been answered before, and gives the same receipt either way. */
export async function storeOnce(
  services: PasteServices,
  { idempotencyKey: key, caller, options, password, link }: Omit<CreateRequest, 'sent'>,
  sha256: string | null,
  store: (keyed: Keyed) => Promise<Paste>,
): Promise<Omit<CreatedPaste, keyof Notes>> {
  const keyed = { caller, options, sha256, password, requestId: link?.id };
  const claim = key ? await claimKey(services, { key, ...keyed }) : null;
  const deleteToken = claim?.deleteToken ?? newToken();
  const receipt = ({ id, expiresAt }: Pick<Paste, 'id' | 'expiresAt'>) => ({
    ...pasteLinks(services.config, id),
    expiresAt: expiresAt?.toISOString() ?? null,
    deleteToken,
  });
  if (claim?.state === 'done') return receipt(claim);

  try {
    const reserved = claim && { keyHash: claim.keyHash, holder: claim.holder };
    return receipt(await store({ deleteToken, key: reserved }));
  } catch (error) {
    // If the database is what failed, the lease runs out by itself.
    if (claim) await services.db.releaseKey(claim.keyHash, claim.holder).catch(() => {});
    throw error;
  }
}

/** The one way that a whole paste is made. When it returns, the paste is on stable storage. */
export async function createPaste(
  services: PasteServices,
  request: CreateRequest,
): Promise<CreatedPaste> {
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
  const receipt = await storeOnce(services, { ...request, options }, sha256, async (keyed) => {
    if (admitted.revising) refuseConflict(admitted.revising);
    if (request.link) refuseIfEnded(services, request.link);
    const paste = await storePaste(services, { ...admitted, ...keyed }, plain);
    services.log.info({ paste: pasteRef(paste.id), bytes: paste.size }, 'Paste created');
    return paste;
  });
  return { ...receipt, ...notes };
}
