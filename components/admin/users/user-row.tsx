import type { ReactNode } from 'react';
import type { UserSummary } from '@/lib/shared/api/account-types';
import { sendJson } from '../../browser/api';
import { SelectField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { Facts, Tag, TextLink } from '../../ui/text';
import { When } from '../../ui/time';
import { BanFields, bannedNews, banTerms } from '../ban-fields';
import { takedownsAddress } from '../takedowns/filters';

const ROLES = [
  { value: 'user', label: 'User' },
  { value: 'moderator', label: 'Moderator' },
  { value: 'admin', label: 'Admin' },
];

interface UserRowProps {
  user: UserSummary;
  me: UserSummary;
  change(call: Promise<unknown>, news: ReactNode): Promise<void>;
  onResetLink(path: string): Promise<void>;
}

export function UserRow({ user, me, change, onResetLink }: UserRowProps) {
  const { username, role, banned } = user;
  const path = `/admin/users/${username}`;
  const [isMe, iAmAdmin] = [user.id === me.id, me.role === 'admin'];
  const mayBan = !isMe && (iAmAdmin || role === 'user');

  // Not all of the account's takedowns, or undoing its ban would restore those made for other reasons.
  const takedowns = (words: string) => (
    <TextLink href={takedownsAddress({ account: username, source: 'ban' })}>{words}</TextLink>
  );

  function setRole(read: ReadField): Promise<void> {
    const chosen = read('role');
    return change(
      sendJson('PATCH', path, { role: chosen }),
      `The role of ${username} is now ${chosen}.`,
    );
  }

  function ban(read: ReadField): Promise<void> {
    const terms = banTerms(read);
    return change(
      sendJson('POST', '/admin/bans', { username, ...terms }),
      bannedNews(username, terms),
    );
  }

  return (
    <li className="flex flex-wrap items-center gap-2 py-3 pr-3 pl-4">
      <div className="grid min-w-0 flex-1 basis-64 grid-cols-1 gap-1">
        <a
          href={`/u/${username}`}
          className="max-w-full justify-self-start truncate font-medium text-accent hover:underline"
        >
          {username}
        </a>
        <Facts>
          {isMe && <Tag>You</Tag>}
          {role !== 'user' && <Tag tone="accent">{role === 'admin' ? 'Admin' : 'Moderator'}</Tag>}
          {banned && <Tag tone="warning">Banned</Tag>}
          <When label="Joined" iso={user.createdAt} />
          {banned && takedowns('Takedowns from its ban')}
        </Facts>
      </div>
      {iAmAdmin && !isMe && (
        <>
          <FormDialog
            opener={{ label: 'Role', name: `Role of ${username}` }}
            title={`Change the role of ${username}?`}
            action="Change role"
            onSubmit={setRole}
          >
            <SelectField
              name="role"
              label="Role"
              hint="Moderators review reports and ban users. Admins can also change roles, and make invitations and reset links."
              options={ROLES}
              defaultValue={role}
            />
          </FormDialog>
          <FormDialog
            opener={{ label: 'Reset link', name: `Reset link for ${username}` }}
            title={`Make a reset link for ${username}?`}
            action="Make the link"
            onSubmit={() => onResetLink(`${path}/reset-link`)}
          >
            <p className="text-muted">
              Anyone with the link can set this account’s password, so give it only to its owner.
            </p>
          </FormDialog>
        </>
      )}
      {mayBan && !banned && (
        <FormDialog
          opener={{ label: 'Ban', name: `Ban ${username}` }}
          title={`Ban the account ${username}?`}
          action="Ban"
          variant="danger"
          onSubmit={ban}
        >
          <p className="text-muted">It cannot sign in, and its tokens stop working.</p>
          <BanFields target={{ username }} />
        </FormDialog>
      )}
      {mayBan && banned && (
        <FormDialog
          opener={{ label: 'Unban', name: `Unban ${username}` }}
          title={`Unban ${username}?`}
          action="Unban"
          onSubmit={() =>
            change(
              sendJson('PATCH', path, { banned: false }),
              <>
                Unbanned {username}. {takedowns('Review the ban’s takedowns')}
              </>,
            )
          }
        >
          <p className="text-muted">
            Pastes that were taken down stay down until you restore them under Takedowns.
          </p>
        </FormDialog>
      )}
    </li>
  );
}
