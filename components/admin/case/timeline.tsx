import { actionName } from '@/lib/shared/api/moderation-actions';
import type { AuditItem, Page } from '@/lib/shared/api/moderation-types';
import { Placeholder, Waiting } from '../../ui/list';
import { TextLink } from '../../ui/text';
import { Inert } from '../inert';
import { useApi } from '../../account/use-account';
import { Part } from './part';

/** To the second, since what is asked of it is often how long a purge took. */
function timeOf(iso: string): string {
  return new Date(iso).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' });
}

function Entries({ items }: { items: AuditItem[] }) {
  if (items.length === 0) return <Placeholder>No moderator has acted on it.</Placeholder>;
  return (
    <ol
      aria-label="Timeline"
      className="divide-y divide-line rounded-xl border border-line bg-raised"
    >
      {items.map(({ id, at, action, actor, detail }) => (
        <li
          key={id}
          className="grid grid-cols-1 gap-x-4 px-4 py-2.5 sm:grid-cols-[12rem_minmax(0,1fr)]"
        >
          <time dateTime={at} className="text-[13px] leading-5 text-muted tabular-nums">
            {timeOf(at)}
          </time>
          <p className="overflow-hidden wrap-anywhere">
            <strong className="font-medium">{actionName(action)}</strong> by {actor}
            {detail && (
              <span className="block text-muted">
                <Inert>{detail}</Inert>
              </span>
            )}
          </p>
        </li>
      ))}
    </ol>
  );
}

/** `ifAny` is for a paste with no row, which its record may have outlived. */
export function Timeline({ id, ifAny }: { id: string; ifAny?: boolean }) {
  const query = useApi<Page<AuditItem>>('/admin/pastes', id, 'audit');
  if (ifAny && !query.data) return null;
  const exportLink = (
    <TextLink download href={`/api/v1/admin/pastes/${id}/audit?format=jsonl`}>
      Export as JSON Lines
    </TextLink>
  );
  return (
    <Part title="Timeline" aside={exportLink}>
      {query.data ? <Entries items={query.data.items} /> : <Waiting query={query} />}
    </Part>
  );
}
