import type { ReactNode } from 'react';
import { isPastewellError } from '@/lib/shared/errors';

export function Alert({ children }: { children: ReactNode }) {
  return (
    <p role="alert" className="rounded-md bg-danger-tint px-3 py-2 wrap-anywhere text-danger">
      {children}
    </p>
  );
}

/** Signing in again happens in another tab, so that what was typed in this one stays. */
export function Failure({ error }: { error: Error }) {
  if (!isPastewellError(error))
    return <Alert>Something went wrong. Reload the page and try again.</Alert>;
  if (error.code !== 'unauthenticated') return <Alert>{error.message}</Alert>;
  return (
    <Alert>
      You are no longer signed in.{' '}
      <a href="/signin" target="_blank" className="font-semibold underline underline-offset-2">
        Sign in in a new tab
      </a>
      , then try again here.
    </Alert>
  );
}
