import { useState } from 'react';
import { signOut } from '../account/session';
import { useHash } from '../browser/use-hash';
import { Button, buttonClass } from '../ui/button';
import { signInAddress } from '../ui/sign-in-address';
import { idInAddress } from './address';
import { failureMessage } from './failure-message';

/** What a private paste offers anyone but its owner. `username` is who is signed in, if anyone. */
export function NotOwner({ username }: { username: string | null }) {
  const signInUrl = signInAddress(`/${idInAddress()}`, useHash());
  const [failure, setFailure] = useState<string | null>(null);

  if (username === null) {
    return (
      <>
        <p role="status" className="text-balance text-muted">
          If it is yours, sign in to the account that made it.
        </p>
        <a href={signInUrl} className={buttonClass('primary', 'mt-2')}>
          Sign in
        </a>
      </>
    );
  }

  /** The sign-in page would send straight back whoever is still signed in. */
  function leave(): void {
    setFailure(null);
    signOut(signInUrl).catch((error: unknown) => setFailure(failureMessage(error)));
  }

  return (
    <>
      <p role="status" className="text-balance wrap-anywhere text-muted">
        You are signed in as <strong className="font-semibold text-ink">{username}</strong>, but
        this paste belongs to another account. Switching signs you out first.
      </p>
      <Button variant="primary" className="mt-2" onClick={leave}>
        Switch account
      </Button>
      <p role="alert" className="text-danger empty:hidden">
        {failure}
      </p>
    </>
  );
}
