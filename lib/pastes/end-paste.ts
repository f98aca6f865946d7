import { randomUUID } from 'node:crypto';
import type { EndReason, Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { readOnlyRegion } from '@/lib/shared/errors';
import { findPaste } from './access';
import { gone } from './gone';
import { earlyEnding } from './lifecycle';
import type { PasteServices } from './services';
import { noteRow } from './spread-change';
import { goneReason } from './state';

/** Ends a paste by a conditional update. Of any number of rivals one returns, and the rest throw. */
export async function endPaste(
  services: PasteServices,
  paste: Paste,
  reason: Exclude<EndReason, 'burned'>,
  changes: Partial<Paste> = {},
): Promise<Paste> {
  const { db, cache, log } = services;
  if (services.config.readOnly) throw readOnlyRegion();
  const now = services.now();
  const ending = earlyEnding(paste, reason, now);
  if (!ending) throw gone(goneReason(paste, now) ?? reason);

  const endAttempt = randomUUID();
  const current = await db
    .endPaste(paste.id, paste.version, { ...ending, ...changes, endAttempt }, new Date(now))
    .catch((error: unknown) => {
      // The commit may have gone through all the same.
      cache.forget(paste.id);
      throw error;
    });

  await noteRow(services, paste, current);
  if (current?.endAttempt !== endAttempt) {
    return endPaste(services, await findPaste(services, paste.id), reason, changes);
  }
  log.info({ paste: pasteRef(paste.id), reason }, 'Paste ended');
  return current;
}
