'use client';

import { UserPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OneTimeLink, UserSummary } from '@/lib/shared/api/account-types';
import { MAX_USERNAME_CHARACTERS } from '@/lib/shared/limits';
import { sendJson } from '../../browser/api';
import { useHydrated } from '../../browser/use-browser-fact';
import { TextField } from '../../ui/fields';
import { FormDialog } from '../../ui/form-dialog';
import { List, useList } from '../../ui/list';
import { useNews } from '../../ui/use-news';
import { useRefresh } from '../../account/use-account';
import { LocalTime } from '../../ui/time';
import { CopyField } from '../../ui/copy-field';
import { useSettled } from '../use-settled';
import { AccountActivity, ACTIVITY_PATH } from './account-activity';
import { UserRow } from './user-row';

export function Users({ me, canInvite }: { me: UserSummary; canInvite: boolean }) {
  const [typed, setTyped] = useState('');
  const name = useSettled(typed.trim());
  const ready = useHydrated();

  const list = useList<UserSummary>('/admin/users', { name });
  const refresh = useRefresh('/admin/users', ACTIVITY_PATH);
  const { news, tell } = useNews();
  const [link, setLink] = useState<(OneTimeLink & { name: string }) | null>(null);

  async function makeLink(path: string, kind: string, forWhom: string): Promise<void> {
    setLink({ ...(await sendJson<OneTimeLink>('POST', path)), name: kind });
    void refresh();
    tell(`Here is the ${kind} for ${forWhom}. Copy it now: it is not shown again.`);
  }

  async function change(call: Promise<unknown>, said: ReactNode): Promise<void> {
    await call;
    await refresh();
    setLink(null);
    tell(said);
  }

  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <h1 className="text-xl font-semibold">Users</h1>
        {me.role === 'admin' && canInvite && (
          <FormDialog
            enterConfirms
            opener={{ icon: <UserPlus aria-hidden />, label: 'Invite' }}
            title="Invite someone?"
            action="Make the link"
            onSubmit={() => makeLink('/admin/invites', 'invitation', 'one new user')}
          >
            <p className="text-muted">Anyone with the link can make one account with it.</p>
          </FormDialog>
        )}
      </div>
      <div role="search" className="max-w-sm">
        <TextField
          type="search"
          name="name"
          label="Username"
          placeholder="Starts with…"
          autoComplete="off"
          maxLength={MAX_USERNAME_CHARACTERS}
          disabled={!ready}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      {news}
      {link && (
        <div key={link.url} className="grid grid-cols-1 gap-2 rounded-xl bg-accent-tint p-4">
          <CopyField name={link.name} value={link.url} />
          <p className="text-[13px]">
            It works once, until <LocalTime iso={link.expiresAt} />.
          </p>
        </div>
      )}
      <List label="Users" list={list} empty="No username starts with that.">
        {(user) => (
          <UserRow
            key={user.id}
            user={user}
            me={me}
            change={change}
            onResetLink={(path) => makeLink(path, 'reset link', user.username)}
          />
        )}
      </List>
      <AccountActivity />
    </>
  );
}
