import type { ErrorCode } from '@/lib/shared/errors';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { Banner, BANNER_ACTION, BannerAction } from '../banner';
import { SignInAction } from './session-banner';
import type { SaveStatus } from './use-save';

/** Refusals of the paste itself, which the same request would only meet again. */
const NEEDS_A_CHANGE: ErrorCode[] = [
  'empty_paste',
  'too_large',
  'not_text',
  'invalid_request',
  'blocked',
];

interface SaveBannerProps {
  status: SaveStatus;
  fork?: ForkSource;
  onRetry(): void;
  onReplace(latestId: string): void;
  onSkipCheck(): void;
  onDismiss(): void;
}

export function SaveBanner(props: SaveBannerProps) {
  const { status, fork, onRetry, onReplace, onSkipCheck, onDismiss } = props;
  if (status.phase === 'unchecked') {
    const actions = (
      <>
        <BannerAction onClick={onRetry}>Try again</BannerAction>
        <BannerAction onClick={onSkipCheck}>Save unchecked</BannerAction>
      </>
    );
    return (
      <Banner tone="danger" onDismiss={onDismiss} actions={actions}>
        <strong className="font-semibold">Not saved.</strong> The check for credentials could not
        run. Check your connection.
      </Banner>
    );
  }
  if (status.phase !== 'failed') return null;
  const { code, message, facts } = status.error;
  const { latestId } = facts;
  if (code === 'conflict' && latestId && fork?.editing) {
    const key = formatFragment({ key: fork.editing.key });
    const actions = (
      <>
        <a
          href={`/${fork.editing.latestId}/compare/${latestId}${key}`}
          target="_blank"
          className={BANNER_ACTION}
        >
          See their changes
        </a>
        <BannerAction onClick={() => onReplace(latestId)}>Save mine as the newest</BannerAction>
      </>
    );
    return (
      <Banner tone="danger" onDismiss={onDismiss} actions={actions}>
        <strong className="font-semibold">Not saved.</strong> A newer version was saved while you
        were editing. Your text is still here.
      </Banner>
    );
  }
  const retry = (
    <>
      {code === 'unauthenticated' && <SignInAction />}
      <BannerAction onClick={onRetry}>Try again</BannerAction>
    </>
  );
  return (
    <Banner tone="danger" onDismiss={onDismiss} actions={!NEEDS_A_CHANGE.includes(code) && retry}>
      <strong className="font-semibold">Not saved.</strong> {message}
    </Banner>
  );
}
