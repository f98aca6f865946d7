import { LockKeyhole } from 'lucide-react';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { fetchMetadata, nullIf } from '../browser/api';
import { Button, buttonClass } from '../ui/button';
import { Notice } from '../ui/notice';
import { signInAddress } from '../ui/sign-in-address';
import { TopBar } from '../ui/top-bar';
import { idInAddress } from './address';
import { PasteScreen } from './paste-screen';
import { useHash } from '../browser/use-hash';
import { useWork } from './use-work';

/** Null for anyone but its owner. */
const ask = () => fetchMetadata(idInAddress()).catch(nullIf('forbidden', 'unauthenticated'));

/** The page knows only that the paste is private. The API tells its owner the rest. */
export function PrivateScreen({ settings }: { settings: SiteSettings }) {
  const { value: paste, failure, retry } = useWork(ask);
  const hash = useHash();
  if (paste) return <PasteScreen view={{ kind: 'sealed', paste }} settings={settings} />;

  return (
    <>
      <TopBar siteName={settings.siteName} />
      <Notice icon={<LockKeyhole />} title="Private paste">
        <p role="status" className="text-base text-balance text-muted">
          Only its owner can read it.
          {paste === null && ' If it is yours, sign in to the account that made it.'}
        </p>
        {paste === null && (
          <a
            href={signInAddress(`/${idInAddress()}`, hash)}
            className={buttonClass('primary', 'mt-2')}
          >
            Sign in
          </a>
        )}
        {failure && (
          <>
            <p role="alert" className="text-danger">
              {failure}
            </p>
            <Button variant="primary" onClick={retry}>
              Try again
            </Button>
          </>
        )}
        <noscript>
          <p className="text-warning">Opening it takes JavaScript, or the command-line client.</p>
        </noscript>
      </Notice>
    </>
  );
}
