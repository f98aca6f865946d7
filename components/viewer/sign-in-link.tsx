import { changesSession, maybeSignedIn } from '../browser/session-hint';
import { useHydrated } from '../browser/use-browser-fact';
import { useHash } from '../browser/use-hash';
import { useWindowEvent } from '../browser/use-window-event';
import { buttonClass } from '../ui/button';
import { signInAddress } from '../ui/sign-in-address';

/** Comes back to this very address. Only a script knows its lines and key, so it waits for one. */
export function SignInLink() {
  const [hash, isHydrated] = [useHash(), useHydrated()];
  useWindowEvent('storage', (event) => {
    if (changesSession(event) && maybeSignedIn()) location.reload();
  });
  return (
    <>
      <a
        href={isHydrated ? signInAddress(location.pathname + location.search, hash) : undefined}
        className={buttonClass('primary', isHydrated ? 'mt-2' : 'invisible mt-2')}
      >
        Sign in
      </a>
      <noscript>
        <p className="text-warning">To sign in, turn on JavaScript.</p>
      </noscript>
    </>
  );
}
