import { CircleUser, History, LogIn } from 'lucide-react';
import { useBrowserFact } from '../browser/use-browser-fact';
import { buttonClass } from '../ui/button';
import { signInAddress } from '../ui/sign-in-address';

/** The way to one's earlier pastes: an account lists its own, and the browser lists any others. */
export function AccountLinks({ username }: { username: string | null }) {
  // It may hold a preset.
  const query = useBrowserFact(() => location.search) ?? '';
  if (username !== null) {
    return (
      <a
        href="/dashboard"
        title={`My pastes (signed in as ${username})`}
        className={buttonClass('quiet')}
      >
        <CircleUser aria-hidden />
        <span className="max-xl:sr-only">My pastes</span>
      </a>
    );
  }
  return (
    <>
      <a href="/recent" title="Recent pastes" className={buttonClass('quiet', 'noscript:hidden')}>
        <History aria-hidden />
        <span className="max-xl:sr-only">Recent pastes</span>
      </a>
      <a href={signInAddress(`/${query}`)} title="Sign in" className={buttonClass('quiet')}>
        <LogIn aria-hidden />
        <span className="max-xl:sr-only">Sign in</span>
      </a>
    </>
  );
}
