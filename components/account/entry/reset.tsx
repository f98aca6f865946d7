'use client';

import type { UserSummary } from '@/lib/shared/api/account-types';
import { NewPassword, PasswordOwner } from '../credential-fields';
import { sendJson } from '../../browser/api';
import { TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { TextLink } from '../../ui/text';
import { leaveFor } from '../session';
import { Card } from './card';
import { CheckedLink } from './checked-link';
import { useLinkToken } from './use-link-token';

async function askForLink(read: ReadField): Promise<string> {
  const request = { login: read('login') };
  return (await sendJson<{ detail: string }>('POST', '/password-resets', request)).detail;
}

export function Forgot({ sendsMail }: { sendsMail: boolean }) {
  const title = 'Reset your password';
  const foot = <TextLink href="/signin">Back to sign in</TextLink>;
  if (!sendsMail) {
    return (
      <Card
        title={title}
        about="This site cannot send email. Ask an admin for a reset link."
        foot={foot}
      />
    );
  }
  return (
    <Card title={title} about="We will email you a link that works for an hour." foot={foot}>
      <Form wide action="Send link" onSubmit={askForLink}>
        <TextField
          required
          autoFocus
          name="login"
          label="Username or email"
          autoComplete="username"
        />
      </Form>
    </Card>
  );
}

const NEW_PASSWORD = 'Choose a new password';

function NewPasswordCard({ token, username }: { token: string | null; username: string | null }) {
  /** The reply signs this browser in. */
  async function submit(read: ReadField): Promise<string> {
    const request = { token, newPassword: read('newPassword') };
    const user = await sendJson<UserSummary>('POST', '/password-resets/complete', request);
    if (!user.banned) return leaveFor('/dashboard', 'replace');
    return "Your password was saved, but this account is banned. Ask the site's moderators why.";
  }

  const about = (
    <>
      Your username is <span className="font-medium wrap-anywhere text-ink">{username}</span>. You
      will be signed in here, and signed out of every other browser.
    </>
  );
  return (
    <Card title={NEW_PASSWORD} about={about}>
      <Form wide action="Set password" onSubmit={submit}>
        <PasswordOwner username={username ?? ''} />
        <NewPassword name="newPassword" label="New password" />
      </Form>
    </Card>
  );
}

export function Reset() {
  const token = useLinkToken();
  const foot = (
    <>
      <TextLink href="/forgot">Get a new link</TextLink> or{' '}
      <TextLink href="/signin">sign in</TextLink>
    </>
  );
  if (token === '') {
    const about = 'Open the full link, including the part after #.';
    return <Card title="This reset link is incomplete" about={about} foot={foot} />;
  }

  const about =
    'It has been used, has expired, or was not copied in full. A reset link works once, for an hour.';
  const refusal = <Card title="This reset link does not work" about={about} foot={foot} />;
  return (
    <CheckedLink purpose="reset" token={token} title={NEW_PASSWORD} refusal={refusal}>
      {({ username }) => <NewPasswordCard token={token} username={username} />}
    </CheckedLink>
  );
}
