import { randomUUID } from 'node:crypto';
import { ANONYMOUS } from '@/lib/callers/caller';
import type { EndReason, Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { PastewellError, readOnlyRegion } from '@/lib/shared/errors';
import { findPaste, gone, holdsDeleteToken, isOwner } from './access';
import { noteDoubtfulBurn } from './doubtful-burns';
import { earlyEnding } from './lifecycle';
import type { PasteServices } from './services';
import { noteRow } from './spread-change';
import { goneReason } from './state';

/** Ends a paste by a conditional update. Of any number of rivals one returns, and the rest throw. */
export async function endPaste(
  services: PasteServices,
  paste: Paste,
  reason: EndReason,
): Promise<void> {
  const { db, cache, log } = services;
  if (services.config.readOnly) throw readOnlyRegion();
  const now = services.now();
  const ending = earlyEnding(paste, reason, now);
  if (!ending) throw gone(goneReason(paste, now) ?? reason);

  const endAttempt = randomUUID();
  const current = await db
    .endPaste(paste.id, paste.version, { ...ending, endAttempt }, new Date(now))
    .catch((error: unknown) => {
      // The commit may have gone through all the same.
      cache.forget(paste.id);
      if (reason === 'burned') noteDoubtfulBurn(services, paste, endAttempt);
      throw error;
    });

  await noteRow(services, paste, current);
  if (current?.endAttempt !== endAttempt) {
    return endPaste(services, await findPaste(services, paste.id), reason);
  }
  log.info({ paste: pasteRef(paste.id), reason }, 'Paste ended');
}

/** An expired paste is still gone, but deleting it cuts short the grace that its bytes have. */
export async function deletePaste(
  services: PasteServices,
  id: string,
  token: string | null,
  caller = ANONYMOUS,
) {
  services.cache.doubt(id);
  const paste = await findPaste(services, id);
  const alreadyGone = goneReason(paste, services.now());
  const allowed = isOwner(caller, paste) || holdsDeleteToken(paste, token);

  if (allowed) await endPaste(services, paste, 'deleted');
  if (alreadyGone) throw gone(alreadyGone, allowed ? paste.takedownReason : null);
  if (!allowed) {
    throw new PastewellError(
      'forbidden',
      'To delete this paste, sign in as its owner or send its delete token in X-Delete-Token.',
    );
  }
}
