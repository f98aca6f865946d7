import { useSyncExternalStore } from 'react';
import { describeFromNow } from '@/lib/shared/units/from-now';
import { SECOND } from '@/lib/shared/units/duration';
import { useBrowserFact } from '../browser/use-browser-fact';

const inUtc = (iso: string) => `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;

/** In UTC until scripts run, since the server does not know the reader's time zone. */
function useLocalTime(iso: string): string {
  const local = useBrowserFact(() =>
    new Date(iso).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' }),
  );
  return local ?? inUtc(iso);
}

export function LocalTime({ iso }: { iso: string }) {
  return <time dateTime={iso}>{useLocalTime(iso)}</time>;
}

/** A time among the facts of a row. `never` is said where there is none. */
export function When({ label, iso, never }: { label: string; iso: string | null; never?: string }) {
  if (iso === null) return never && <span>{never}</span>;
  return (
    <span>
      {label} <LocalTime iso={iso} />
    </span>
  );
}

function everySecond(tick: () => void) {
  const timer = setInterval(tick, SECOND);
  return () => clearInterval(timer);
}

interface TickingProps {
  iso: string;
  /** The server's HTML is cached, so it can only give the date. */
  withoutScripts: string;
  describe(msFromNow: number): string;
}

function Ticking({ iso, withoutScripts, describe }: TickingProps) {
  const said = useSyncExternalStore(
    everySecond,
    () => describe(Date.parse(iso) - Date.now()),
    () => withoutScripts,
  );
  return (
    <time dateTime={iso} title={useLocalTime(iso)} className="truncate">
      {said}
    </time>
  );
}

/** "5 minutes ago". The reader's clock may be behind the server's. */
export function TimeAgo({ iso }: { iso: string }) {
  const describe = (ms: number) => describeFromNow(Math.min(ms, 0));
  return <Ticking iso={iso} withoutScripts={inUtc(iso)} describe={describe} />;
}

/** "Expires in 3 days". */
export function Expiry({ at }: { at: string | null }) {
  if (at === null) return <span className="truncate">Never expires</span>;
  const describe = (ms: number) => (ms > 0 ? `Expires ${describeFromNow(ms)}` : 'Expired');
  return <Ticking iso={at} withoutScripts={`Expires ${inUtc(at)}`} describe={describe} />;
}
