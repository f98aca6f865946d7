import { actionName } from '@/lib/shared/api/moderation-actions';
import type { AuditItem } from '@/lib/shared/api/moderation-types';
import { Inert } from './inert';

/** To the second, since what is asked of it is often how long a purge took. */
function timeOf(iso: string): string {
  return new Date(iso).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' });
}

export function AuditRow({ item: { at, action, actor, detail, banRef } }: { item: AuditItem }) {
  return (
    <li className="grid grid-cols-1 gap-x-4 px-4 py-2.5 sm:grid-cols-[12rem_minmax(0,1fr)]">
      <time dateTime={at} className="text-[13px] leading-5 text-muted tabular-nums">
        {timeOf(at)}
      </time>
      <p className="overflow-hidden wrap-anywhere">
        <strong className="font-medium">{actionName(action)}</strong> by{' '}
        {banRef ? `a ban that ${actor} made` : actor}
        {detail && (
          <span className="block text-muted">
            <Inert>{detail}</Inert>
          </span>
        )}
      </p>
    </li>
  );
}
