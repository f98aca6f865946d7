'use client';

import { useState } from 'react';
import type { AddressBan } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../browser/api';
import { TextField } from '../ui/fields';
import type { ReadField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { List, useList } from '../ui/list';
import { Section } from '../ui/section';
import { Facts, TextLink } from '../ui/text';
import { useNews } from '../ui/use-news';
import { useRefresh } from '../account/use-account';
import { When } from '../ui/time';
import { Inert } from './inert';
import { BanFields, bannedNews, banTerms } from './ban-fields';
import { takedownsAddress } from './takedowns/filters';
import { useSettled } from './use-settled';

const PATH = '/admin/bans';
const MAX_ADDRESS_CHARACTERS = 64;

function AddressFields() {
  const [typed, setTyped] = useState('');
  const address = useSettled(typed.trim());
  return (
    <>
      <TextField
        required
        name="address"
        label="IP address"
        hint="For IPv6, its whole /64 network is banned."
        onChange={({ target }) => setTyped(target.value)}
        autoComplete="off"
        maxLength={MAX_ADDRESS_CHARACTERS}
      />
      <BanFields target={{ address }} />
    </>
  );
}

export function AddressBans() {
  const list = useList<AddressBan>(PATH);
  const refresh = useRefresh(PATH);
  const { news, tell } = useNews();

  async function ban(read: ReadField): Promise<void> {
    const [address, terms] = [read('address').trim(), banTerms(read)];
    await sendJson('POST', PATH, { address, ...terms });
    await refresh();
    tell(bannedNews(address, terms));
  }

  async function lift(id: string, banRef: string | null): Promise<void> {
    await sendJson('DELETE', `${PATH}/${id}`);
    await refresh();
    tell(
      <>
        Lifted the ban.{' '}
        {banRef && <TextLink href={takedownsAddress({ banRef })}>Review its takedowns</TextLink>}
      </>,
    );
  }

  return (
    <Section
      id="addresses"
      title="Banned IP addresses"
      about="They can read, but cannot paste, sign up or report. IP addresses are stored only as hashes, so each ban is listed by its reason."
    >
      <div>
        <FormDialog
          opener={{ label: 'Ban an IP address' }}
          title="Ban an IP address?"
          action="Ban for 30 days"
          variant="danger"
          onSubmit={ban}
        >
          <AddressFields />
        </FormDialog>
      </div>
      {news}
      <List label="Banned IP addresses" list={list} empty="No IP address is banned.">
        {({ id, banRef, reason, actor, until }) => (
          <li key={id} className="flex items-center gap-3 py-3 pr-3 pl-4">
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
              <p className="overflow-hidden font-medium wrap-anywhere">
                <Inert>{reason}</Inert>
              </p>
              <Facts>
                <span>By {actor}</span>
                <When label="Until" iso={until} />
                {banRef && <TextLink href={takedownsAddress({ banRef })}>Its takedowns</TextLink>}
              </Facts>
            </div>
            <FormDialog
              opener={{ label: 'Lift', name: `Lift the ban for ${reason}` }}
              title="Lift this ban?"
              action="Lift"
              onSubmit={() => lift(id, banRef)}
            >
              <p className="text-muted">
                Pastes that it took down stay down until you restore them under Takedowns.
              </p>
            </FormDialog>
          </li>
        )}
      </List>
    </Section>
  );
}
