import { MAX_VIEWS } from '../limits';
import { formatCount } from '../units/count';
import { PastewellError } from '../errors';

export const VIEWS_RANGE = `1 to ${formatCount(MAX_VIEWS)}`;

/** A view limit as a person types it. Blank is one view, and null is no valid limit. */
export function typedViews(typed: string): number | null {
  const digits = typed.normalize('NFKC').trim() || '1';
  const views = /^\d+(?:,\d{3})?$/.test(digits) ? Number(digits.replace(',', '')) : 0;
  return views >= 1 && views <= MAX_VIEWS ? views : null;
}

export function requireViews(typed: string): number {
  const views = typedViews(typed);
  if (views !== null) return views;
  const detail = `The view limit must be a whole number from ${VIEWS_RANGE}.`;
  throw new PastewellError('invalid_request', detail);
}
