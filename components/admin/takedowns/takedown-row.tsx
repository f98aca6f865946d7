import { useState } from 'react';
import type { TakedownItem } from '@/lib/shared/api/moderation-types';
import { FormDialog } from '../../ui/form-dialog';
import { Facts, Tag, TextLink } from '../../ui/text';
import { TimeAgo } from '../../ui/time';
import { Inert } from '../inert';
import { hasExpiredSince, restoreEffect } from '../paste-facts';
import { lookUpAddress } from '../paste-id-in';
import { takedownsAddress } from './filters';

function byWhom({ source, actor }: TakedownItem): string {
  if (source === null) return 'No record of who took it down';
  if (source === 'scanner') return 'By a scanner';
  if (source === 'blocklist') return 'By the blocklist';
  return source === 'ban' ? `By a ban that ${actor} made` : `By ${actor}`;
}

function Name({ item: { pasteId, title } }: { item: TakedownItem }) {
  if (pasteId === null)
    return <p className="font-medium">A private, members’, password or view-limited paste</p>;
  return (
    <a
      href={lookUpAddress(pasteId)}
      className="max-w-full justify-self-start truncate font-medium text-accent hover:underline"
    >
      {title ? <Inert>{title}</Inert> : <span className="font-mono">{pasteId}</span>}
    </a>
  );
}

interface RowProps {
  item: TakedownItem;
  /** The list already has only the takedowns of one ban. */
  withinBan: boolean;
  restore(seenReason: string): Promise<void>;
}

export function TakedownRow({ item, withinBan, restore }: RowProps) {
  const { pasteId, owner, banRef, legal, restorable, erased } = item;
  const [seenReason, setSeenReason] = useState(item.reason);
  return (
    <li className="flex items-center gap-3 py-3 pr-3 pl-4">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
        <Name item={item} />
        <p className="overflow-hidden wrap-anywhere">
          <Inert>{item.reason}</Inert>
        </p>
        <Facts>
          {legal && <Tag tone="warning">Legal demand</Tag>}
          {!restorable && <Tag>{erased ? 'Erased' : 'Cannot be restored'}</Tag>}
          {restorable && hasExpiredSince(item) && <Tag>Has since expired</Tag>}
          <span className="wrap-anywhere">{byWhom(item)}</span>
          <TimeAgo iso={item.at} />
          {owner && <span className="wrap-anywhere">Author: {owner}</span>}
          {banRef && !withinBan && (
            <TextLink href={takedownsAddress({ banRef })}>All from this ban</TextLink>
          )}
        </Facts>
      </div>
      {restorable && !legal && (
        <FormDialog
          enterConfirms
          opener={{ label: 'Restore', name: `Restore ${pasteId ?? 'this paste'}` }}
          title="Restore this paste?"
          action="Restore"
          onOpen={() => setSeenReason(item.reason)}
          onSubmit={() => restore(seenReason)}
        >
          <p className="text-muted">{restoreEffect(item)}</p>
        </FormDialog>
      )}
    </li>
  );
}
