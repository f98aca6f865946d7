import { blocklistFindings } from '@/lib/abuse/blocklist';
import type { Paste } from '@/lib/infra/db/database';
import { postponing } from '@/lib/pastes/lifecycle';
import { spreadChanges } from '@/lib/pastes/spread-change';
import { formatExpiry } from '@/lib/shared/units/duration';
import { refusal } from './format';
import type { BackupServices } from './services';

const PASTES_PER_STEP = 200;

interface Cursor {
  at: number;
  id: string;
}

export interface UndoStep {
  revived: number;
  /** Where the next step begins. Null after the last. */
  next: Cursor | null;
}

/** A ban or a blocked hash takes down only what is active, so these were passed over. */
async function isUnwelcome(services: BackupServices, paste: Paste): Promise<boolean> {
  const makers = [paste.ownerId, paste.creatorHash].flatMap((it) => it ?? []);
  const [listings, blocked] = await Promise.all([
    Promise.all(makers.map((maker) => services.screening.listingsOf(maker))),
    blocklistFindings(services, paste),
  ]);
  return blocked.length > 0 || listings.flat().some((kind) => kind !== 'watch');
}

/** Gives `byMs` more to the next pastes that have expired within the last `byMs`. */
export async function undoExpiriesStep(
  services: BackupServices,
  { byMs, after, dryRun }: { byMs: number; after: Cursor | null; dryRun: boolean },
): Promise<UndoStep> {
  const { db, config } = services;
  const graceMs = config.eraseGraceMs;
  if (byMs > graceMs) {
    throw refusal(
      `Expiries can be undone only within ERASE_GRACE, which is ${formatExpiry(graceMs)}. Give a time no longer than that.`,
    );
  }

  const now = services.now();
  const from = { at: new Date(after?.at ?? now), id: after?.id ?? '' };
  const page = await db.pastesDueBetween(from, new Date(now + graceMs), PASTES_PER_STEP);
  const act = {
    at: new Date(now),
    action: 'unexpired',
    actor: '(operator)',
    detail: `by ${formatExpiry(byMs)}`,
  };

  const revived: string[] = [];
  for (const paste of page) {
    const ending = postponing(paste, byMs, now, graceMs);
    if (!ending || (await isUnwelcome(services, paste))) continue;
    if (dryRun || (await db.revivePaste(paste, ending, act))) revived.push(paste.id);
  }
  if (!dryRun) await spreadChanges(services, revived);

  const last = page.at(-1);
  const next = last?.eraseAt ? { at: last.eraseAt.getTime(), id: last.id } : null;
  return { revived: revived.length, next };
}
