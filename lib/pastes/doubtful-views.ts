// A view whose commit fails may still be in the database's log, and take effect when it recovers.
// Its reader was sent an error, not the text, so that view is given back before anyone sees it.
import type { PasteServices } from './services';
import { spreadChanges } from './spread-change';
import type { ViewAttempt } from './view-limit';

export function noteDoubtfulView(
  { pastes: { doubtfulViews } }: PasteServices,
  id: string,
  attempt: ViewAttempt,
): void {
  doubtfulViews.set(id, [...(doubtfulViews.get(id) ?? []), attempt]);
}

export async function undoDoubtfulViews(services: PasteServices, id: string): Promise<void> {
  const { doubtfulViews } = services.pastes;
  const attempts = doubtfulViews.get(id) ?? [];
  for (const attempt of attempts)
    await services.db.giveBackView(id, attempt, new Date(services.now()));
  await spreadChanges(services, [id]);
  if (doubtfulViews.get(id) === attempts) doubtfulViews.delete(id);
}

export async function undoAllDoubtfulViews(services: PasteServices): Promise<void> {
  for (const id of [...services.pastes.doubtfulViews.keys()]) await undoDoubtfulViews(services, id);
}
