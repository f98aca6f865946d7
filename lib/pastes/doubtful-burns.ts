// A burn whose commit fails may still be in the database's log, and take effect when it recovers.
// Its reader was sent an error, not the text, so that burn is taken back before anyone sees it.
import type { Paste } from '@/lib/infra/db/database';
import type { PasteServices } from './services';
import { spreadChanges } from './spread-change';

export function noteDoubtfulBurn(
  { pastes: { doubtfulBurns } }: PasteServices,
  paste: Paste,
  attempt: string,
): void {
  const { id, expiresAt, eraseAt, endReason, endAttempt } = paste;
  const before = { expiresAt, eraseAt, endReason, endAttempt };
  doubtfulBurns.set(id, [...(doubtfulBurns.get(id) ?? []), { attempt, before }]);
}

export async function undoDoubtfulBurns(services: PasteServices, id: string): Promise<void> {
  const { db } = services;
  const { doubtfulBurns } = services.pastes;
  const burns = doubtfulBurns.get(id) ?? [];
  for (const { attempt, before } of burns)
    await db.undoEnding(id, attempt, before, new Date(services.now()));
  await spreadChanges(services, [id]);
  if (doubtfulBurns.get(id) === burns) doubtfulBurns.delete(id);
}

export async function undoAllDoubtfulBurns(services: PasteServices): Promise<void> {
  for (const id of [...services.pastes.doubtfulBurns.keys()]) await undoDoubtfulBurns(services, id);
}
