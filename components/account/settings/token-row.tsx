import type { TokenSummary } from '@/lib/shared/api/account-types';
import { When } from '../../ui/time';
import { FormDialog } from '../../ui/form-dialog';
import { Facts, Tag } from '../../ui/text';

export function TokenRow(props: { token: TokenSummary; now: number; onRevoke(): Promise<void> }) {
  const { name, readOnly, createOnly, expiresAt, lastUsedAt } = props.token;
  const expired = expiresAt !== null && Date.parse(expiresAt) <= props.now;
  return (
    <li className="flex items-center gap-3 py-3 pr-3 pl-4">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
        <bdi className="truncate text-left font-medium">{name}</bdi>
        <Facts>
          {readOnly && <Tag>Read-only</Tag>}
          {createOnly && <Tag>Create-only</Tag>}
          <When label="Last used" iso={lastUsedAt} never="Never used" />
          {expired ? (
            <Tag tone="warning">Expired</Tag>
          ) : (
            <When label="Expires" iso={expiresAt} never="Never expires" />
          )}
        </Facts>
      </div>
      <FormDialog
        opener={{ label: 'Revoke', name: `Revoke ${name}` }}
        title="Revoke this token?"
        action="Revoke for good"
        variant="danger"
        onSubmit={props.onRevoke}
      >
        <p className="wrap-anywhere text-muted">
          Anything that uses <bdi className="font-medium text-ink">{name}</bdi> will stop working
          immediately.
        </p>
      </FormDialog>
    </li>
  );
}
