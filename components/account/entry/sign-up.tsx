'use client';

import type { UserSummary } from '@/lib/shared/api/account-types';
import { NewPassword } from '../credential-fields';
import { sendJson, withQuery } from '../../browser/api';
import { TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { TextLink } from '../../ui/text';
import { leaveFor, signInOrAsk } from '../session';
import type { Site } from '../site';
import { Card } from './card';
import { ProviderButtons } from './provider-buttons';
import { useLinkToken } from './use-link-token';

function AccountForm(props: {
  site: Site;
  action: string;
  invite: string | null;
  next: string | null;
}) {
  const { site, action, invite, next } = props;

  async function submit(read: ReadField) {
    const [username, password, email] = [read('username'), read('password'), read('email')];
    const request = { username, password, email, invite: invite ?? '' };
    const user = await sendJson<UserSummary>('POST', '/accounts', request);
    await signInOrAsk(user.username, password);
    return leaveFor(next ?? '/dashboard', 'replace');
  }

  return (
    <Form wide action={action} onSubmit={submit}>
      <TextField
        required
        autoFocus
        name="username"
        label="Username"
        autoComplete="username"
        hint="Letters, digits, dots, dashes and underscores."
      />
      <NewPassword name="password" label="Password" />
      {site.sendsMail && (
        <TextField
          name="email"
          type="email"
          label="Email (optional)"
          autoComplete="email"
          hint="Used only to reset your password."
        />
      )}
    </Form>
  );
}

export function SignUp({ site, next }: { site: Site; next: string | null }) {
  const invite = useLinkToken();
  const foot = (
    <>
      Have an account?{' '}
      <TextLink href={withQuery('/signin', { next: next ?? '' })}>Sign in</TextLink>
    </>
  );

  if (site.signup === 'closed') {
    const about = 'This site is not taking new accounts. Ask an admin if you need one.';
    return <Card title="Sign-up is closed" about={about} foot={foot} />;
  }
  if (site.signup === 'invite' && invite === null) return <Card title="Create an account" />;
  if (site.signup === 'invite' && invite === '') {
    const about =
      'Ask an admin for a link. If you have one, open the whole of it, with the part after #.';
    return <Card title="Sign-up is by invitation" about={about} foot={foot} />;
  }

  const open = site.signup === 'open';
  return (
    <Card
      title="Create an account"
      about="For private pastes, large files and a list of all that you save."
      foot={foot}
    >
      <AccountForm site={site} action="Create account" invite={open ? null : invite} next={next} />
      {open && <ProviderButtons providers={site.providers} next={next} />}
    </Card>
  );
}

export function Setup({ site, hasAdmin }: { site: Site; hasAdmin: boolean }) {
  const token = useLinkToken();
  if (hasAdmin) {
    const foot = <TextLink href="/signin">Sign in</TextLink>;
    return (
      <Card
        title="Already set up"
        about="This site has an admin, who can make others."
        foot={foot}
      />
    );
  }

  const title = `Set up ${site.name}`;
  if (token === '') {
    const about =
      'Open the whole link that the server printed when it last started, with the part after #.';
    return <Card title={title} about={about} />;
  }
  return (
    <Card
      title={title}
      about="This link makes the first admin. It works once, and a restart replaces it."
    >
      <AccountForm site={site} action="Create admin account" invite={token} next={null} />
    </Card>
  );
}
