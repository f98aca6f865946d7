import { CircleUser, History, LogIn } from 'lucide-react';
import { buttonClass } from '../ui/button';
import { signInAddress } from '../ui/sign-in-address';

/** The way to one's earlier pastes: an account's are in its dashboard, and others in the browser. */
export function AccountLinks({ username }: { username: string | null }) {
  if (username !== null) {
    return (
      <a href="/dashboard" title={`Signed in as ${username}`} className={buttonClass('quiet')}>
        <CircleUser aria-hidden />
        <span className="max-xl:sr-only">Dashboard</span>
      </a>
    );
  }
  return (
    <>
      <a
        href="/recent"
        title="Your recent pastes"
        className={buttonClass('quiet', 'noscript:hidden')}
      >
        <History aria-hidden />
        <span className="max-xl:sr-only">Recent</span>
      </a>
      <a href={signInAddress('/')} title="Sign in" className={buttonClass('quiet')}>
        <LogIn aria-hidden />
        <span className="max-xl:sr-only">Sign in</span>
      </a>
    </>
  );
}
