// Each of these first updates the row, and so holds its lock: rival readers take their turns.
import type { Paste, Prisma, PrismaClient } from '@/lib/infra/db/generated/client';
import { newEvent } from '@/lib/infra/db/queries/outbox';
import { givingBackView, usingView, type ViewAttempt } from '../view-limit';
import { changedAt } from './pastes';
import { unexpiredAt } from './quota';

export function viewQueries(prisma: PrismaClient) {
  /** Gives the row as it then stands, changed or not. */
  function change(
    where: Prisma.PasteWhereInput & { id: string },
    now: Date,
    changesTo: (paste: Paste) => Partial<Paste>,
  ): Promise<Paste | null> {
    const { id } = where;
    return prisma.$transaction(async (tx) => {
      const { count } = await tx.paste.updateMany({
        where: { ...where, eraseClaimedAt: null },
        data: changedAt(now),
      });
      const paste = await tx.paste.findUnique({ where: { id } });
      if (count === 0 || !paste) return paste;
      const changes = changesTo(paste);
      await tx.paste.updateMany({ where: { id }, data: changes });
      if (changes.endReason)
        await tx.outboxEvent.createMany({ data: newEvent('paste.ended', id, now) });
      return { ...paste, ...changes };
    });
  }

  return {
    /** Records the view, unless the paste has ended. */
    takeView: (id: string, attempt: ViewAttempt, now: Date) =>
      change({ id, endReason: null, ...unexpiredAt(now) }, now, (paste) =>
        usingView(paste, attempt, now.getTime()),
      ),

    /** Takes the view out again, if it was recorded and no sweep has begun on the paste. */
    giveBackView: (id: string, attempt: ViewAttempt, now: Date) =>
      change({ id }, now, (paste) => givingBackView(paste, attempt)),
  };
}
