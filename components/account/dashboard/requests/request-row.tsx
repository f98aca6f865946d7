import type { OwnRequest } from '@/lib/shared/api/requests';
import { formatCount } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { CopyButton } from '../../../share/copy-link-button';
import { CopyField } from '../../../ui/copy-field';
import { FormDialog } from '../../../ui/form-dialog';
import { Facts, Tag } from '../../../ui/text';
import { Expiry, TimeAgo } from '../../../ui/time';
import { isOpen } from './use-requests';

const STATES = { open: 'Open', used: 'Used up', closed: 'Closed', expired: 'Expired' };

/** After the dialog that made the link has closed, and given the focus back to its opener. */
function focusLink(box: HTMLElement | null): void {
  requestAnimationFrame(() => box?.querySelector('input')?.focus());
}

function WaysToSend({ link, isNew }: { link: OwnRequest; isNew: boolean }) {
  return (
    <details open={isNew} className="col-span-full text-[13px]">
      <summary className="max-w-fit cursor-pointer py-0.5 text-muted hover:text-ink pointer-coarse:py-3">
        Link and curl command
      </summary>
      <div ref={isNew ? focusLink : null} className="mt-1 grid grid-cols-1 gap-2">
        <CopyField name="request link" value={link.url} />
        <CopyField name="curl command" value={`curl -F file=@FILE ${link.url}`} />
        {link.note && (
          <p dir="auto" className="line-clamp-6 wrap-anywhere whitespace-pre-wrap text-muted">
            {link.note}
          </p>
        )}
      </div>
    </details>
  );
}

interface RequestRowProps {
  link: OwnRequest;
  /** It has just been made, so its link is what is wanted next. */
  isNew?: boolean;
  onClose(): Promise<void>;
}

export function RequestRow({ link, isNew = false, onClose }: RequestRowProps) {
  const { title, state, uses, maxUses } = link;
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2 gap-y-1 px-4 pt-1.5 pb-3">
      <bdi className="truncate text-left leading-8 font-medium">{title}</bdi>
      {isOpen(link) && (
        <div className="-mr-2 flex">
          <CopyButton name={`Copy the request link ${title}`} link={() => link.url} />
          <FormDialog
            opener={{ label: 'Close', name: `Close ${title}`, variant: 'quiet' }}
            title="Close this request link?"
            action="Close for good"
            variant="danger"
            onSubmit={onClose}
          >
            <p className="text-muted">
              Nobody will be able to send anything more through{' '}
              <bdi className="font-medium text-ink">{title}</bdi>. What has arrived stays in your
              inbox.
            </p>
          </FormDialog>
        </div>
      )}
      <div className="col-span-full">
        <Facts>
          <Tag tone={isOpen(link) ? 'accent' : 'plain'}>{STATES[state]}</Tag>
          <span>
            {formatCount(uses)} of {formatCount(maxUses)} used
          </span>
          <span>Up to {formatSize(link.maxBytes)}</span>
          <TimeAgo iso={link.createdAt} />
          {isOpen(link) && <Expiry at={link.expiresAt} />}
        </Facts>
      </div>
      {isOpen(link) && <WaysToSend link={link} isNew={isNew} />}
    </li>
  );
}
