'use client';

import { useEffect } from 'react';
import { noteSignedIn } from '../../browser/session-hint';
import { withQuery } from '../../browser/api';
import { Alert } from '../../ui/failure';
import { PasswordField, TextField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { TextLink } from '../../ui/text';
import { signIn } from '../session';
import type { Site } from '../site';
import { Card } from './card';
import { goOn } from './destination';
import { ProviderButtons } from './provider-buttons';

interface SignInProps {
  site: Site;
  next: string | null;
  /** Why the visit to a provider that has just ended failed. */
  refusal: string | null;
}

export function SignIn({ site, next, refusal }: SignInProps) {
  async function submit(read: ReadField) {
    await signIn(read('username'), read('password'));
    return goOn(next);
  }

  const signUp = (
    <>
      New here?{' '}
      <TextLink href={withQuery('/signup', { next: next ?? '' })}>Create an account</TextLink>
    </>
  );
  return (
    <Card title={`Sign in to ${site.name}`} foot={site.signup === 'open' && signUp}>
      {refusal && <Alert>{refusal}</Alert>}
      <Form wide action="Sign in" onSubmit={submit}>
        <TextField required autoFocus name="username" label="Username" autoComplete="username" />
        <PasswordField name="password" label="Password" autoComplete="current-password" />
      </Form>
      <p className="text-center text-[13px]">
        <TextLink href="/forgot">Forgot your password?</TextLink>
      </p>
      <ProviderButtons providers={site.providers} next={next} />
    </Card>
  );
}

/** A redirect would be quicker, but only a script can note the session and find the kept address. */
export function SignedIn({ username, next }: { username: string; next: string | null }) {
  useEffect(() => {
    noteSignedIn(true);
    void goOn(next);
  }, [next]);
  const onward = <TextLink href={next ?? '/dashboard'}>Continue</TextLink>;
  return <Card title={`Signed in as ${username}`} foot={onward} />;
}
