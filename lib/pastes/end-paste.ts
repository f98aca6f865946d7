import { randomUUID } from 'node:crypto';
import type { EndReason, Paste } from '@/lib/infra/db/database';
import { sameSecret, sha256Hex } from '@/lib/infra/digest';
import { pasteRef } from '@/lib/infra/log-safety';
import type { Services } from '@/lib/infra/services';
import { PastewellError } from '@/lib/shared/errors';
import { findPaste, gone } from './access';
import { noteDoubtfulBurn } from './doubtful-burns';
import { earlyEnding, goneReason } from './lifecycle';

/** Ends a paste by a conditional update. Of any number of rivals one returns, and the rest throw. */
export async function endPaste(services: Services, paste: Paste, reason: EndReason): Promise<void> {
  const { db, cache, log } = services;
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

  if (current) cache.put(current);
  else cache.forget(paste.id);
  if (current?.endAttempt !== endAttempt) {
    return endPaste(services, await findPaste(services, paste.id), reason);
  }
  log.info({ paste: pasteRef(paste.id), reason }, 'Paste ended');
}

/** An expired paste is still gone, but its token cuts short the grace that its bytes have. */
export async function deletePaste(services: Services, id: string, token: string | null) {
  const paste = await findPaste(services, id);
  const alreadyGone = goneReason(paste, services.now());
  const allowed = token !== null && sameSecret(sha256Hex(token), paste.deleteTokenHash);

  if (allowed) await endPaste(services, paste, 'deleted');
  if (alreadyGone) throw gone(alreadyGone);
  if (!allowed) {
    throw new PastewellError(
      'forbidden',
      'Deleting this paste needs the delete token that it was made with, in X-Delete-Token.',
    );
  }
}

/** The job behind `paste.ended`: no cache may be left holding the paste as live. */
export async function spreadEnding({ db, cache }: Services, id: string): Promise<void> {
  const [paste] = await db.findPastes([id]);
  // The row itself is not put in, as it could be a burn that is about to be taken back.
  if (!paste || paste.version > (cache.versionOf(id) ?? Infinity)) cache.forget(id);
}
