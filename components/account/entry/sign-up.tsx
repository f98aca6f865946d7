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
import { CheckedLink } from './checked-link';
import { ProviderButtons } from './provider-buttons';
import { useLinkToken } from './use-link-token';

const TITLE = 'Create an account';
const BENEFITS = 'An account gives you private pastes, large files and a list of your pastes.';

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
    const about = 'Ask an admin if you need an account.';
    return <Card title="Sign-up is closed" about={about} foot={foot} />;
  }
  if (site.signup === 'invite' && invite === '') {
    const about =
      'Ask an admin for an invitation link. If you have one, open the full link, including the part after #.';
    return <Card title="Sign-up is by invitation" about={about} foot={foot} />;
  }

  const open = site.signup === 'open';
  // A provider would make an account without using the invitation up, so it is not offered with one.
  const form = (
    <Card title={TITLE} about={BENEFITS} foot={foot}>
      <AccountForm site={site} action="Create account" invite={invite} next={next} />
      {!invite && <ProviderButtons providers={site.providers} next={next} />}
    </Card>
  );
  if (open && !invite) return form;

  const withoutIt = (
    <>
      You can still{' '}
      <TextLink href={withQuery('/signup', { next: next ?? '' })}>
        create an account without it
      </TextLink>
      .
    </>
  );
  const about = (
    <>
      It has been used, has expired, or was not copied in full.{' '}
      {open ? withoutIt : 'Ask an admin for a new one.'}
    </>
  );
  const refusal = <Card title="This invitation does not work" about={about} foot={foot} />;
  return (
    <CheckedLink purpose="invite" token={invite} title={TITLE} refusal={refusal}>
      {() => form}
    </CheckedLink>
  );
}

export function Setup({ site, hasAdmin }: { site: Site; hasAdmin: boolean }) {
  const token = useLinkToken();
  if (hasAdmin) {
    const foot = <TextLink href="/signin">Sign in</TextLink>;
    return (
      <Card
        title="Already set up"
        about="This site already has an admin, who can make other users admins."
        foot={foot}
      />
    );
  }

  const title = `Set up ${site.name}`;
  const advice =
    'Open the full link that the server printed when it last started, including the part after #.';
  if (token === '') return <Card title={title} about={advice} />;

  const about = `It has expired, was replaced by a restart, or was not copied in full. ${advice}`;
  const refusal = <Card title="This setup link does not work" about={about} />;
  return (
    <CheckedLink purpose="setup" token={token} title={title} refusal={refusal}>
      {() => (
        <Card title={title} about="Create the first admin account. This link works once.">
          <AccountForm site={site} action="Create admin account" invite={token} next={null} />
        </Card>
      )}
    </CheckedLink>
  );
}
