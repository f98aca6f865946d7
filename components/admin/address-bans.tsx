'use client';

import type { AddressBan } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../browser/api';
import { TextField } from '../ui/fields';
import type { ReadField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { List, useList } from '../ui/list';
import { Section } from '../ui/section';
import { Facts } from '../ui/text';
import { useNews } from '../ui/use-news';
import { useRefresh } from '../account/use-account';
import { When } from '../ui/time';
import { Inert } from './inert';
import { BanFields, bannedNews, banTerms } from './reason-field';

const PATH = '/admin/bans';
const MAX_ADDRESS_CHARACTERS = 64;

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

  async function lift(id: string): Promise<void> {
    await sendJson('DELETE', `${PATH}/${id}`);
    await refresh();
    tell('Lifted the ban.');
  }

  return (
    <Section
      id="addresses"
      title="Banned addresses"
      about="They can read, but not paste or report. An address is kept only as a hash, for 30 days, so a ban is known here by its reason."
    >
      <div>
        <FormDialog
          opener={{ label: 'Ban an address' }}
          title="Ban an address?"
          action="Ban for 30 days"
          variant="danger"
          onSubmit={ban}
        >
          <TextField
            required
            name="address"
            label="IP address"
            hint="An IPv6 address stands for its whole /64."
            autoComplete="off"
            maxLength={MAX_ADDRESS_CHARACTERS}
          />
          <BanFields />
        </FormDialog>
      </div>
      {news}
      <List label="Banned addresses" list={list} empty="No address is banned.">
        {({ id, reason, actor, until }) => (
          <li key={id} className="flex items-center gap-3 py-3 pr-3 pl-4">
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
              <p className="overflow-hidden font-medium wrap-anywhere">
                <Inert>{reason}</Inert>
              </p>
              <Facts>
                <span>By {actor}</span>
                <When label="Until" iso={until} />
              </Facts>
            </div>
            <FormDialog
              opener={{ label: 'Lift', name: `Lift the ban for ${reason}` }}
              title="Lift this ban?"
              action="Lift"
              onSubmit={() => lift(id)}
            >
              <p className="text-muted">
                Any pastes that were taken down stay down until restored.
              </p>
            </FormDialog>
          </li>
        )}
      </List>
    </Section>
  );
}
