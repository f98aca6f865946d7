import { useSyncExternalStore } from 'react';
import { countOf } from '@/lib/shared/units/count';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';

/** Each unit is used from two of it upwards, so that rounding is never far out. */
const UNITS = [
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

function describeExpiry(msLeft: number): string {
  if (msLeft <= 0) return 'Expired';
  const [name, ms] = UNITS.find(([, size]) => msLeft >= 2 * size) ?? ['second', SECOND];
  return `Expires in ${countOf(Math.max(1, Math.round(msLeft / ms)), name)}`;
}

function everySecond(tick: () => void) {
  const timer = setInterval(tick, SECOND);
  return () => clearInterval(timer);
}

/** The server's HTML is cached, so it gives the date, and the browser the time left. */
export function Expiry({ at }: { at: string | null }) {
  const absolute = at ? `Expires ${at.slice(0, 10)} ${at.slice(11, 16)} UTC` : 'Never expires';
  const said = useSyncExternalStore(
    everySecond,
    () => (at ? describeExpiry(Date.parse(at) - Date.now()) : absolute),
    () => absolute,
  );
  if (!at) return <span className="truncate">{said}</span>;
  return (
    <time dateTime={at} title={absolute} className="truncate">
      {said}
    </time>
  );
}
