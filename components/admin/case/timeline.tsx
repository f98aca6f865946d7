import type { AuditItem, Page } from '@/lib/shared/api/moderation-types';
import { Placeholder, Waiting } from '../../ui/list';
import { TextLink } from '../../ui/text';
import { AuditRow } from '../audit-row';
import { useApi } from '../../account/use-account';
import { Part } from './part';

function Entries({ items }: { items: AuditItem[] }) {
  if (items.length === 0) return <Placeholder>No moderator has acted on it.</Placeholder>;
  return (
    <ol
      aria-label="Timeline"
      className="divide-y divide-line rounded-xl border border-line bg-raised"
    >
      {items.map((item) => (
        <AuditRow key={item.id} item={item} />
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
