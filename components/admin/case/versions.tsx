import { useQuery } from '@tanstack/react-query';
import type { ModeratedPaste, ModeratedVersions } from '@/lib/shared/api/moderation-types';
import { formatSize } from '@/lib/shared/units/size';
import { fetchJson } from '../../browser/api';
import { Waiting } from '../../ui/list';
import { Facts, Tag, TextLink } from '../../ui/text';
import { LocalTime } from '../../ui/time';
import { PasteName, StateTag } from '../paste-facts';
import { lookUpAddress } from '../paste-id-in';
import { Part } from './part';

export function useVersions({ id, revision }: ModeratedPaste) {
  return useQuery({
    queryKey: ['/admin/pastes', id, 'versions'],
    queryFn: ({ signal }) =>
      fetchJson<ModeratedVersions>(`/admin/pastes/${id}/versions`, { signal }),
    enabled: revision !== null,
  });
}

interface VersionsProps {
  id: string;
  query: ReturnType<typeof useVersions>;
}

export function Versions({ id, query }: VersionsProps) {
  return (
    <Part title="Versions" aside="Newest first">
      {query.data ? (
        <ul
          aria-label="Versions"
          className="max-h-60 divide-y divide-line overflow-y-auto rounded-xl border border-line bg-raised"
        >
          {[...query.data.items].reverse().map(({ paste, reported }) => (
            <li
              key={paste.id}
              aria-current={paste.id === id || undefined}
              className="overflow-hidden px-4 py-2.5 aria-[current]:bg-accent-tint/50"
            >
              <Facts>
                {paste.id === id ? (
                  <strong className="text-sm font-medium text-ink">
                    Version {paste.revision} (this one)
                  </strong>
                ) : (
                  <span className="text-sm">
                    <TextLink href={lookUpAddress(paste.id)}>Version {paste.revision}</TextLink>
                  </span>
                )}
                <StateTag paste={paste} />
                {reported && <Tag tone="warning">Reported</Tag>}
                <span className="max-w-full truncate">
                  <PasteName paste={paste} />
                </span>
                {!paste.erased && <span>{formatSize(paste.size)}</span>}
                <LocalTime iso={paste.createdAt} />
              </Facts>
            </li>
          ))}
        </ul>
      ) : (
        <Waiting query={query} />
      )}
    </Part>
  );
}
