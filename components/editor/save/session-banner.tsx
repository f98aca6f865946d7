import type { Visibility } from '@/lib/shared/api/api-types';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { describeSessionChange } from '@/lib/shared/pages/session-change';
import { signInAddress } from '../../ui/sign-in-address';
import { Banner, BANNER_ACTION, BannerAction } from '../banner';

export function SignInAction() {
  return (
    <a href={signInAddress('/dashboard')} target="_blank" className={BANNER_ACTION}>
      Sign in in a new tab
    </a>
  );
}

const FOR_ACCOUNTS: Partial<Record<Visibility, string>> = {
  members: 'A paste for members',
  private: 'A private paste',
};

interface SessionBannerProps {
  settings: EditorSettings;
  /** Who is signed in now, which is not who opened the editor. */
  username: string | null;
  stoppedSave: boolean;
  isFile: boolean;
  visibility: Visibility;
  /** It is an edit, which nobody but the account that opened it can save. */
  needsOwner: boolean;
  onRetry(): void;
  onSaveAs(username: string | null): void;
}

export function SessionBanner(props: SessionBannerProps) {
  const { settings, username, stoppedSave, isFile, visibility, needsOwner } = props;
  const { onRetry, onSaveAs } = props;
  const needsAccount = isFile ? 'A file upload' : FOR_ACCOUNTS[visibility];
  const actions = (
    <>
      {username === null || needsOwner ? (
        <SignInAction />
      ) : (
        <BannerAction onClick={() => onSaveAs(username)}>Save as {username}</BannerAction>
      )}
      {settings.anonymousPastes && !needsAccount && !needsOwner && (
        <BannerAction onClick={() => onSaveAs(null)}>Save without an account</BannerAction>
      )}
      {stoppedSave && <BannerAction onClick={onRetry}>Try again</BannerAction>}
    </>
  );
  return (
    <Banner tone={stoppedSave ? 'danger' : 'warning'} actions={actions}>
      {stoppedSave && <strong className="font-semibold">Not saved. </strong>}
      {describeSessionChange(settings.username, username)}
      {needsOwner
        ? ' Only its owner can edit this paste.'
        : username === null && needsAccount && ` ${needsAccount} needs an account.`}
      {settings.username !== null && ' Your text is kept only while this page stays open.'}
    </Banner>
  );
}
