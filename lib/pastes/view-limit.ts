// The views of a view-limited paste. Its row keeps a time and a random name for each, and nothing else.
import { randomBytes } from 'node:crypto';
import type { Paste } from '@/lib/infra/db/database';
import { endingNow } from './lifecycle';

export interface ViewAttempt {
  /** As the row records it. Its name tells its commit from a rival's in the same millisecond. */
  view: string;
  /** What the paste gets back if its last view is undone. */
  ending: Pick<Paste, 'expiresAt' | 'eraseAt'>;
}

export function newAttempt({ expiresAt, eraseAt }: Paste, now: number): ViewAttempt {
  return { view: `${now}:${randomBytes(8).toString('hex')}`, ending: { expiresAt, eraseAt } };
}

/** The first release had only pastes that could be read once, and stored no number. */
export const viewLimitOf = ({ maxViews }: Paste) => maxViews ?? 1;

const recorded = ({ views }: Paste) => views?.split(' ') ?? [];

export const hasView = (paste: Paste, { view }: ViewAttempt) => recorded(paste).includes(view);

/** Oldest first. */
export function viewTimes(paste: Paste): Date[] {
  const { views, endReason, endAttempt, expiresAt } = paste;
  // The first release recorded a paste's one view only as its ending.
  if (views === null) return endReason === 'burned' && endAttempt && expiresAt ? [expiresAt] : [];
  const times = recorded(paste).map((view) => Number.parseInt(view, 10));
  return times.sort((a, b) => a - b).map((time) => new Date(time));
}

export const unusedViews = (paste: Paste) => viewLimitOf(paste) - viewTimes(paste).length;

/** The last view ends the paste. */
export function usingView(paste: Paste, { view }: ViewAttempt, now: number): Partial<Paste> {
  const views = [...recorded(paste), view];
  const isLast = views.length >= viewLimitOf(paste);
  return { views: views.join(' '), ...(isLast && endingNow('burned', now)) };
}

/** The paste opens again if its views had run out, whoever used the last. */
export function givingBackView(paste: Paste, attempt: ViewAttempt): Partial<Paste> {
  if (!hasView(paste, attempt)) return {};
  const views = recorded(paste).filter((view) => view !== attempt.view);
  const reopened = paste.endReason === 'burned' && { ...attempt.ending, endReason: null };
  return { views: views.join(' ') || null, ...reopened };
}
