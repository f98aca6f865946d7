import { LockKeyhole } from 'lucide-react';
import type { UserSummary } from '@/lib/shared/api/account-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { fetchJson, fetchMetadata, nullIf, unreachable } from '../browser/api';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { TopBar } from '../ui/top-bar';
import { idInAddress } from './address';
import { PasteScreen } from './paste-screen';
import { useWork } from './use-work';
import { goToNewest } from './versions/go-to-newest';

/** The paste for its owner, and for anyone else the account that they are using. */
async function ask() {
  const paste = await fetchMetadata(idInAddress()).catch(nullIf('forbidden', 'unauthenticated'));
  if (paste?.superseded) goToNewest();
  if (paste) return { paste };
  const [account, { NotOwner }] = await Promise.all([
    fetchJson<UserSummary>('/account').catch(nullIf('unauthenticated')),
    import('./not-owner').catch(() => Promise.reject(unreachable())),
  ]);
  return { NotOwner, username: account?.username ?? null };
}

/** The page knows only that the paste is private. The API tells its owner the rest. */
export function PrivateScreen({ settings }: { settings: SiteSettings }) {
  const { value, failure, retry } = useWork(ask);
  if (value?.paste)
    return <PasteScreen view={{ kind: 'sealed', paste: value.paste }} settings={settings} />;

  return (
    <>
      <TopBar siteName={settings.siteName} />
      <Notice icon={<LockKeyhole />} title="Private paste">
        <p className="text-base text-muted">Only its owner can read it.</p>
        {value && <value.NotOwner username={value.username} />}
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
          <p className="text-warning">
            To open it, turn on JavaScript or use the pastewell command.
          </p>
        </noscript>
      </Notice>
    </>
  );
}
