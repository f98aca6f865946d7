// What the operator has been told. It is kept in the database, so that instances and restarts
// share it.
import { z } from 'zod';
import { type Finding, finding } from '@/lib/shared/api/health-types';
import { MINUTE } from '@/lib/shared/units/duration';
import { SEVERITY } from '../finding';

/** A problem has cleared, or eased, once no instance has found otherwise for this long. */
export const CLEAR_AFTER_MS = 5 * MINUTE;

const openAlert = finding.extend({
  /** When any instance last found it. */
  seenAt: z.number(),
  /** When any instance last found it this serious. */
  levelSeenAt: z.number(),
  told: z.boolean(),
});
export type OpenAlert = z.output<typeof openAlert>;

const ledgerSchema = z.object({
  open: z.array(openAlert),
  /** Of the last delivery. */
  failure: z.object({ count: z.number(), reason: z.string(), retryAt: z.number() }).nullable(),
});
export type Ledger = z.output<typeof ledgerSchema>;

export const EMPTY_LEDGER: Ledger = { open: [], failure: null };

/** One that cannot be parsed is begun again: a repeated alert is better than none. */
export function parseLedger(text: string | null): Ledger {
  try {
    return ledgerSchema.parse(JSON.parse(text ?? ''));
  } catch {
    return EMPTY_LEDGER;
  }
}

/**
 * Opens an alert for each finding that has lasted. One that has grown worse is told again. So is
 * one that has eased, or its next turn for the worse would be no news.
 */
export function withFindings(
  open: OpenAlert[],
  findings: Finding[],
  hasLasted: (finding: Finding) => boolean,
  seenAt: number,
): OpenAlert[] {
  const byKey = new Map(open.map((alert) => [alert.key, alert]));
  for (const found of findings) {
    const known = byKey.get(found.key);
    const isMilder = known && SEVERITY[found.level] < SEVERITY[known.level];
    const levelSeenAt = isMilder ? known.levelSeenAt : seenAt;
    const isNews =
      !known?.told ||
      (isMilder ? seenAt - levelSeenAt >= CLEAR_AFTER_MS : found.level !== known.level);
    if (isNews && hasLasted(found))
      byKey.set(found.key, { ...found, seenAt, levelSeenAt: seenAt, told: false });
    else if (known) byKey.set(found.key, { ...known, seenAt, levelSeenAt });
  }
  return [...byKey.values()];
}

/** Adds to the stored ledger what an instance did since `base`, while it could not store its own. */
export function merged(stored: Ledger, base: Ledger, own: Ledger): Ledger {
  const stateIn = ({ open }: Ledger, key: string) => {
    const alert = open.find((each) => each.key === key);
    return alert && `${alert.level} ${alert.told}`;
  };
  const isChanged = ({ key }: OpenAlert) => stateIn(base, key) !== stateIn(own, key);
  const isOwnNewer = (alert: OpenAlert) =>
    isChanged(alert) && stateIn(stored, alert.key) !== `${alert.level} true`;
  const ownOpen = own.open.filter(isOwnNewer);
  const isKept = (alert: OpenAlert) =>
    stateIn(own, alert.key) ? !ownOpen.some(({ key }) => key === alert.key) : !isChanged(alert);
  return {
    open: [...stored.open.filter(isKept), ...ownOpen],
    failure: own.failure === base.failure ? stored.failure : own.failure,
  };
}
