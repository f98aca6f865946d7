import { LogIn } from 'lucide-react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { useBrowserFact } from '../browser/use-browser-fact';
import { Button, buttonClass } from '../ui/button';
import { Notice } from '../ui/notice';
import { signInAddress } from '../ui/sign-in-address';
import { TopBar } from '../ui/top-bar';
import { HelpLinks } from './help-links';
import { SiteNotice } from './site-notice';

interface SignInPromptProps {
  settings: EditorSettings;
  /** Given for a fork. Its tab may hold the only copy of a paste, so signing in takes another. */
  onBack?(): void;
}

/** Stands in for the editor on a site that takes no anonymous pastes. */
export function SignInPrompt({ settings, onBack }: SignInPromptProps) {
  // The query may hold presets for the editor.
  const query = useBrowserFact(() => (onBack ? '' : location.search)) ?? '';
  return (
    <>
      <TopBar siteName={settings.siteName} />
      <SiteNotice text={settings.notice} />
      <Notice icon={<LogIn />} title={onBack ? 'Sign in to fork' : 'Sign in to paste'}>
        <p className="text-base text-balance text-muted">
          You need an account to {settings.anonymousReads ? 'create' : 'create or read'} a paste on
          this site.{' '}
          {onBack
            ? 'Sign in opens a new tab. Afterwards, come back to the paste and fork it again.'
            : settings.anonymousReads && 'To read one, you only need its link.'}
        </p>
        <div className="mt-2 flex gap-2">
          <a
            href={signInAddress(`/${query}`)}
            target={onBack && '_blank'}
            className={buttonClass('primary')}
          >
            Sign in
          </a>
          {onBack && <Button onClick={onBack}>Back to the paste</Button>}
        </div>
        <HelpLinks site={settings} className="mt-4" />
      </Notice>
    </>
  );
}
