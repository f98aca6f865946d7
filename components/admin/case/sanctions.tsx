import { sendJson } from '../../browser/api';
import { SelectField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { BanFields, bannedNews, banTerms, ReasonField } from '../reason-field';
import { Consequence, type Ruling } from './rulings';

export function BlockHash({ paste, carryOut, sha256 }: Ruling & { sha256: string }) {
  const block = (read: ReadField) =>
    sendJson('POST', '/admin/blocklist', { sha256, reason: read('reason') });
  return (
    <FormDialog
      opener={{ label: 'Block hash', key: 'h' }}
      title="Block this hash?"
      action="Block"
      variant="danger"
      onSubmit={(read) => carryOut(block(read), `Blocked the hash of ${paste.id}.`)}
    >
      <Consequence paste={paste}>
        New pastes with exactly these bytes are refused. This one is not taken down by it.
      </Consequence>
      <p className="font-mono text-xs break-all text-muted">{sha256}</p>
      <ReasonField defaultValue={paste.takedownReason ?? ''} />
    </FormDialog>
  );
}

export function BanMaker({ paste, carryOut }: Ruling) {
  const { id, owner, addressKnown } = paste;
  const options = [
    ...(owner ? [{ value: 'account', label: `The account ${owner}` }] : []),
    ...(addressKnown ? [{ value: 'address', label: 'The address that made it, for 30 days' }] : []),
  ];

  function ban(read: ReadField): Promise<void> {
    const terms = banTerms(read);
    const [whom, name] =
      owner && read('whom') === 'account'
        ? [{ username: owner }, owner]
        : [{ pasteId: id }, `the address that made ${id}`];
    return carryOut(
      sendJson('POST', '/admin/bans', { ...whom, ...terms }),
      bannedNews(name, terms),
    );
  }

  return (
    <FormDialog
      opener={{ label: 'Ban maker', key: 'b' }}
      title="Ban its maker?"
      action="Ban"
      variant="danger"
      onSubmit={ban}
    >
      <Consequence paste={paste}>
        A banned account cannot sign in. A banned address can still read, and may be shared by many
        people.
      </Consequence>
      <SelectField name="whom" label="Whom" options={options} />
      <BanFields />
    </FormDialog>
  );
}
