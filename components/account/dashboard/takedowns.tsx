import { countOf } from '@/lib/shared/units/count';
import type { OwnTakedown } from '@/lib/shared/api/moderation-types';
import { TimeAgo } from '../../ui/time';
import { List, useList } from '../../ui/list';
import { Facts, Tag } from '../../ui/text';

/** Most people never have one, so it shows nothing until there is something to say. */
export function Takedowns() {
  const list = useList<OwnTakedown>('/account/takedowns');
  const { items, query } = list;
  if (items.length === 0) {
    return (
      query.isError && (
        <p className="text-[13px] text-muted">
          The list of your pastes that were taken down could not be loaded. Reload to try again.
        </p>
      )
    );
  }
  return (
    <details>
      <summary className="cursor-pointer rounded-xl border border-line bg-warning-tint px-4 py-2.5 font-medium text-warning in-open:mb-2">
        {query.hasNextPage && 'Over '}
        {countOf(items.length, 'paste')} taken down
      </summary>
      <List label="Taken down" list={list} empty={null}>
        {({ id, title, reason, legal, at }) => (
          <li key={id} className="grid grid-cols-1 gap-1 overflow-hidden px-4 py-3">
            <bdi className={`truncate text-left font-medium ${title ? '' : 'font-mono'}`}>
              <a href={`/${id}`} className="text-accent -outline-offset-2 hover:underline">
                {title ?? id}
              </a>
            </bdi>
            <bdi className="text-left wrap-anywhere">{reason}</bdi>
            <Facts>
              {legal && <Tag tone="warning">Legal demand</Tag>}
              <TimeAgo iso={at} />
            </Facts>
          </li>
        )}
      </List>
    </details>
  );
}
