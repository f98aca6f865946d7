import { useBrowserFact } from '../browser/use-browser-fact';

/** In UTC until scripts run, since the server does not know the reader's time zone. */
export function LocalTime({ iso }: { iso: string }) {
  const local = useBrowserFact(() =>
    new Date(iso).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' }),
  );
  return <time dateTime={iso}>{local ?? `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`}</time>;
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
