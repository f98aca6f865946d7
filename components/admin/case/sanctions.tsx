import { useState } from 'react';
import { sendJson } from '../../browser/api';
import { SelectField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { BanFields, bannedNews, banTerms } from '../ban-fields';
import { Inert } from '../inert';
import { ReasonField } from '../reason-field';
import { Consequence, type Hash, type Ruling } from './rulings';

export function BlockHash({ paste, carryOut, hash }: Ruling & { hash: Hash }) {
  const [{ sha256, fileName }, setAsOpened] = useState(hash);
  const block = (read: ReadField) =>
    sendJson('POST', '/admin/blocklist', { sha256, reason: read('reason'), pasteId: paste.id });
  return (
    <FormDialog
      opener={{ label: 'Block hash', key: 'h' }}
      title="Block this hash?"
      action="Block"
      variant="danger"
      onOpen={() => setAsOpened(hash)}
      onSubmit={(read) =>
        carryOut(block(read), `Blocked the hash of ${fileName ? 'a file of ' : ''}${paste.id}.`)
      }
    >
      <Consequence paste={paste}>
        New pastes with exactly this content will be refused, alone or among other files. This does
        not take the paste down now.
      </Consequence>
      {fileName && (
        <p className="wrap-anywhere">
          <span className="text-muted">File:</span> <Inert>{fileName}</Inert>
        </p>
      )}
      <p className="font-mono text-xs break-all text-muted">{sha256}</p>
      <ReasonField defaultValue={paste.takedownReason ?? ''} />
    </FormDialog>
  );
}

export function BanAuthor({ paste, carryOut }: Ruling) {
  const { id, owner, addressKnown } = paste;
  const options = [
    ...(owner ? [{ value: 'account', label: `The account ${owner}` }] : []),
    ...(addressKnown ? [{ value: 'address', label: 'Its IP address, for 30 days' }] : []),
  ];
  const [kind, setKind] = useState(options[0]?.value);
  const [target, name] =
    owner && kind === 'account'
      ? [{ username: owner }, owner]
      : [{ pasteId: id }, `the IP address that made ${id}`];

  function ban(read: ReadField): Promise<void> {
    const terms = banTerms(read);
    return carryOut(
      sendJson('POST', '/admin/bans', { ...target, ...terms }),
      bannedNews(name, terms),
    );
  }

  return (
    <FormDialog
      opener={{ label: 'Ban author', key: 'b' }}
      title="Ban its author?"
      action="Ban"
      variant="danger"
      onOpen={() => setKind(options[0]?.value)}
      onSubmit={ban}
    >
      <Consequence paste={paste}>
        A banned account cannot sign in. A banned IP address can still read, and may be shared by
        many people.
      </Consequence>
      <SelectField
        name="whom"
        label="What to ban"
        options={options}
        value={kind}
        onChange={(event) => setKind(event.target.value)}
      />
      <BanFields target={target} />
    </FormDialog>
  );
}
