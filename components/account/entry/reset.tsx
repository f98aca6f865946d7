'use client';

import type { UserSummary } from '@/lib/shared/api/account-types';
import { NewPassword } from '../credential-fields';
import { sendJson } from '../../browser/api';
import { TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { TextLink } from '../../ui/text';
import { leaveFor, signInOrAsk } from '../session';
import { Card } from './card';
import { useLinkToken } from './use-link-token';

async function askForLink(read: ReadField): Promise<string> {
  await sendJson('POST', '/password-resets', { login: read('login') });
  return 'If that account has an email address, a link is on its way. It works for an hour. If none comes, ask an admin for one.';
}

export function Forgot({ sendsMail }: { sendsMail: boolean }) {
  const title = 'Reset your password';
  const foot = <TextLink href="/signin">Back to sign in</TextLink>;
  if (!sendsMail) {
    return (
      <Card
        title={title}
        about="This site sends no mail. Ask an admin for a reset link."
        foot={foot}
      />
    );
  }
  return (
    <Card title={title} about="A link goes to your account's email address." foot={foot}>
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

export function Reset() {
  const token = useLinkToken();
  const title = 'Choose a new password';
  const foot = <TextLink href="/forgot">Get a new link</TextLink>;

  async function submit(read: ReadField) {
    const request = { token, newPassword: read('newPassword') };
    const user = await sendJson<UserSummary>('POST', '/password-resets/complete', request);
    await signInOrAsk(user.username, request.newPassword);
    return leaveFor('/dashboard', 'replace');
  }

  if (token === '') {
    const about = 'This link is cut short. Open the whole of it, with the part after #.';
    return <Card title={title} about={about} foot={foot} />;
  }
  return (
    <Card title={title} about="Every other browser will be signed out." foot={foot}>
      <Form wide action="Set password" onSubmit={submit}>
        <NewPassword name="newPassword" label="New password" />
      </Form>
    </Card>
  );
}
