import { useState } from 'react';
import type { QueueItem } from '@/lib/shared/api/moderation-types';

interface Choice {
  item?: QueueItem;
  at: number;
  /** This moderator has just acted on it. */
  ruled?: boolean;
}

/**
 * A paste that this moderator clears gives way to the one that takes its place. One that someone else
 * clears stays, or the keys that were meant for it, and a half-typed reason, would act on the next.
 */
export function useChoice(items: QueueItem[]) {
  const [choice, choose] = useState<Choice>({ at: 0 });
  const found = items.findIndex(({ paste }) => paste.id === choice.item?.paste.id);
  const hasLeft = found < 0 && choice.item !== undefined && !choice.ruled;
  const at =
    found >= 0 ? found : hasLeft ? choice.at : Math.max(0, Math.min(choice.at, items.length - 1));
  const chosen = hasLeft ? choice.item : items[at];
  if (chosen !== choice.item || at !== choice.at || choice.ruled) choose({ item: chosen, at });

  const noteRuling = (id: string) =>
    choose((now) => (now.item?.paste.id === id ? { ...now, ruled: true } : now));
  return { chosen, at, hasLeft, choose, noteRuling };
}
