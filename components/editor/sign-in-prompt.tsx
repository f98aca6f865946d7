import { LogIn } from 'lucide-react';
import { Button, buttonClass } from '../ui/button';
import { Notice } from '../ui/notice';
import { signInAddress } from '../ui/sign-in-address';
import { TopBar } from '../ui/top-bar';

interface SignInPromptProps {
  siteName: string;
  /** Given for a fork. Its tab may hold the only copy of a paste, so signing in takes another. */
  onBack?(): void;
}

/** Stands in for the editor on a site that takes no anonymous pastes. */
export function SignInPrompt({ siteName, onBack }: SignInPromptProps) {
  return (
    <>
      <TopBar siteName={siteName} />
      <Notice icon={<LogIn />} title={onBack ? 'Sign in to fork' : 'Sign in to paste'}>
        <p className="text-base text-balance text-muted">
          This site takes pastes only from accounts.{' '}
          {onBack
            ? 'Sign in, which opens a new tab, then go back to the paste and fork it.'
            : 'Reading one takes just its link.'}
        </p>
        <div className="mt-2 flex gap-2">
          <a
            href={signInAddress('/')}
            target={onBack && '_blank'}
            className={buttonClass('primary')}
          >
            Sign in
          </a>
          {onBack && <Button onClick={onBack}>Back to the paste</Button>}
        </div>
      </Notice>
    </>
  );
}
