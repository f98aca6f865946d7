import { useState } from 'react';
import type { NewToken, TokenSummary } from '@/lib/shared/api/account-types';
import { CopyField } from '../../ui/copy-field';
import { nullIf, sendJson } from '../../browser/api';
import { SelectField, TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { List, useList } from '../../ui/list';
import { Section } from '../../ui/section';
import { TextLink } from '../../ui/text';
import { useNews } from '../../ui/use-news';
import { useRefresh } from '../use-account';
import { TokenRow } from './token-row';

const LIVES = [
  { value: 'never', label: 'Never' },
  { value: '1d', label: 'In 1 day' },
  { value: '1w', label: 'In 1 week' },
  { value: '30d', label: 'In 30 days' },
  { value: '90d', label: 'In 90 days' },
  { value: '1y', label: 'In 1 year' },
];

const ACCESS = [
  { value: 'full', label: 'Full access' },
  { value: 'readOnly', label: 'Read-only' },
  { value: 'createOnly', label: 'Create-only' },
];

const focusField = (box: HTMLElement | null) => box?.querySelector('input')?.focus();

function Secret({ made }: { made: NewToken }) {
  return (
    <div ref={focusField} className="grid grid-cols-1 gap-2 rounded-xl bg-accent-tint p-4">
      <p className="wrap-anywhere">
        Copy the token <bdi className="font-semibold">{made.name}</bdi> now. It will not be shown
        again.
      </p>
      <CopyField name="new token" value={made.token} />
    </div>
  );
}

export function Tokens() {
  const list = useList<TokenSummary>('/tokens');
  const refresh = useRefresh('/tokens');
  const [made, setMade] = useState<NewToken | null>(null);
  const { news, tell } = useNews();

  async function create(read: ReadField): Promise<void> {
    const request = {
      name: read('name'),
      expires: read('expires'),
      readOnly: read('access') === 'readOnly',
      createOnly: read('access') === 'createOnly',
    };
    setMade(await sendJson<NewToken>('POST', '/tokens', request));
    await refresh();
  }

  /** One that was revoked from elsewhere is as gone as was wanted. */
  async function revoke({ id }: TokenSummary): Promise<void> {
    await sendJson('DELETE', `/tokens/${id}`).catch(nullIf('not_found'));
    if (made?.id === id) setMade(null);
    await refresh();
    tell('Token revoked.');
  }

  const about = (
    <>
      For the command line and <TextLink href="/docs">the API</TextLink>. Send one as{' '}
      <code className="font-mono text-[13px]">Authorization: Bearer TOKEN</code>.
    </>
  );
  return (
    <Section id="tokens" title="API tokens" about={about}>
      <Form resets action="Create token" variant="outline" onSubmit={create}>
        <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
          <TextField
            required
            name="name"
            label="Token name"
            placeholder="For example, laptop or CI"
            autoComplete="off"
          />
          <SelectField name="expires" label="Expires" options={LIVES} />
          <div className="sm:col-span-2">
            <SelectField
              name="access"
              label="Access"
              options={ACCESS}
              hint="A read-only token cannot create or delete pastes. A create-only token, such as for CI, cannot read, list or delete them."
            />
          </div>
        </div>
      </Form>
      {made && <Secret key={made.id} made={made} />}
      <List label="Tokens" list={list} empty="You have no tokens.">
        {(token) => (
          <TokenRow
            key={token.id}
            token={token}
            now={list.query.dataUpdatedAt}
            onRevoke={() => revoke(token)}
          />
        )}
      </List>
      {news}
    </Section>
  );
}
