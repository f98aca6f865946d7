import type { RestoreResult } from '@/lib/shared/api/moderation-types';
import { countOf } from '@/lib/shared/units/count';
import { TextLink } from '../../ui/text';
import { lookUpAddress } from '../paste-id-in';

const IDS_SHOWN = 10;

const SHORTFALLS: Record<Exclude<RestoreResult['outcome'], 'restored'>, string> = {
  expired: 'No longer taken down, but expired in the meantime',
  erased: 'Already erased',
  deleted: 'Deleted by the author',
  legal: 'Taken down on a legal demand, which can be undone only on the paste’s own page',
  changed: 'Left down, because someone else changed the reason',
};

export function restoreNews(results: RestoreResult[]): string {
  if (results.length === 0) return 'Nothing was left to restore. It may have been done already.';
  const restored = results.filter(({ outcome }) => outcome === 'restored').length;
  const rest = results.length - restored;
  const news = [
    restored > 0 && `Restored ${countOf(restored, 'paste')}.`,
    rest > 0 && `${countOf(rest, 'paste')} could not be brought back.`,
  ];
  return news.filter(Boolean).join(' ');
}

/** The pastes whose links still do not work, and why. */
export function NotRestored({ results }: { results: RestoreResult[] }) {
  if (results.every(({ outcome }) => outcome === 'restored')) return null;
  return (
    <ul aria-label="Not restored" className="grid gap-2 rounded-md bg-warning-tint px-3 py-2">
      {Object.entries(SHORTFALLS).map(([kind, why]) => {
        const group = results.filter(({ outcome }) => outcome === kind);
        const ids = group.flatMap(({ pasteId }) => pasteId ?? []).slice(0, IDS_SHOWN);
        if (group.length === 0) return null;
        return (
          <li key={kind}>
            {why}: {countOf(group.length, 'paste')}
            <span className="flex flex-wrap gap-x-3 font-mono text-[13px] leading-6">
              {ids.map((id) => (
                <TextLink key={id} href={lookUpAddress(id)}>
                  {id}
                </TextLink>
              ))}
              {ids.length > 0 && ids.length < group.length && (
                <span className="font-sans">and {group.length - ids.length} more</span>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
