import type { Account } from '@/lib/shared/api/account-types';
import { CurrentPassword, NewPassword } from '../credential-fields';
import { sendJson } from '../../browser/api';
import { TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { Section } from '../../ui/section';
import { signInOrAsk } from '../session';
import { useRefresh } from '../use-account';

export function Password({ account }: { account: Account }) {
  const refresh = useRefresh('/account');

  /** The change ends this session with the rest, so another is begun. */
  async function submit(read: ReadField): Promise<string> {
    const newPassword = read('newPassword');
    await sendJson('PUT', '/account/password', { password: read('password'), newPassword });
    await signInOrAsk(account.username, newPassword);
    await refresh();
    return 'Password saved. Other browsers are signed out.';
  }

  const about = account.hasPassword
    ? 'Changing it signs out every other browser. API tokens keep working.'
    : `You have no password yet. Set one to sign in as ${account.username} without a provider.`;
  const action = account.hasPassword ? 'Change password' : 'Set password';
  return (
    <Section id="password" title="Password" about={about}>
      <Form resets action={action} variant="outline" onSubmit={submit}>
        <div className="grid gap-4 sm:grid-cols-2">
          <CurrentPassword of={account} />
          <NewPassword name="newPassword" label="New password" />
        </div>
      </Form>
    </Section>
  );
}

export function Email({ account, sendsMail }: { account: Account; sendsMail: boolean }) {
  const refresh = useRefresh('/account');

  async function submit(read: ReadField): Promise<string> {
    const email = read('email') || null;
    await sendJson('PUT', '/account/email', { password: read('password'), email });
    await refresh();
    return email ? 'Email saved.' : 'Email removed.';
  }

  const about = sendsMail
    ? 'Used only to reset your password, so check its spelling. To remove it, clear the field and save.'
    : 'This site cannot send email at the moment. Your email would be used only to reset your password.';
  return (
    <Section id="email" title="Email" about={about}>
      <Form resets action="Save email" variant="outline" onSubmit={submit}>
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            key={account.email}
            name="email"
            type="email"
            label="Email address"
            autoComplete="email"
            defaultValue={account.email ?? ''}
          />
          <CurrentPassword of={account} />
        </div>
      </Form>
    </Section>
  );
}
