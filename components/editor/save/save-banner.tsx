import type { ErrorCode } from '@/lib/shared/errors';
import { Banner, BannerAction } from '../banner';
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
  onRetry(): void;
  onSkipCheck(): void;
  onDismiss(): void;
}

export function SaveBanner({ status, onRetry, onSkipCheck, onDismiss }: SaveBannerProps) {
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
  const { code, message } = status.error;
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
