import type { ErrorCode, PastewellError } from '@/lib/shared/errors';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { MAX_VERSIONS } from '@/lib/shared/limits';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { Banner, BANNER_ACTION, BannerAction } from '../banner';
import type { SaveWords } from './save-words';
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

/** Why a paste can have no next version, however often it is tried. */
function whyNoVersion({ code, facts }: PastewellError): string | null {
  if (facts.field === 'revises') return `A paste can have ${MAX_VERSIONS} versions.`;
  if (facts.reason === 'expired') return 'This paste expired while you were editing.';
  const isDeleted = code === 'not_found' || facts.reason === 'deleted';
  return isDeleted ? 'This paste was deleted while you were editing.' : null;
}

interface SaveBannerProps {
  status: SaveStatus;
  words: SaveWords;
  fork?: ForkSource;
  onRetry(): void;
  onReplace(latestId: string): void;
  onDetach(): void;
  onSkipCheck(): void;
  onDismiss(): void;
}

export function SaveBanner(props: SaveBannerProps) {
  const { status, words, fork, onRetry, onReplace, onDetach, onSkipCheck, onDismiss } = props;
  const notSaved = <strong className="font-semibold">Not {words.done}.</strong>;
  if (status.phase === 'unchecked') {
    const actions = (
      <>
        <BannerAction onClick={onRetry}>Try again</BannerAction>
        <BannerAction onClick={onSkipCheck}>{words.button} unchecked</BannerAction>
      </>
    );
    return (
      <Banner tone="danger" onDismiss={onDismiss} actions={actions}>
        {notSaved} The check for credentials could not run. Check your connection.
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
        {notSaved} This paste was changed while you were editing. Your text is still here.
      </Banner>
    );
  }
  const why = fork?.editing && whyNoVersion(status.error);
  if (why) {
    const action = <BannerAction onClick={onDetach}>Continue as a new paste</BannerAction>;
    return (
      <Banner tone="danger" onDismiss={onDismiss} actions={action}>
        {notSaved} {why} Your text is still here.
      </Banner>
    );
  }
  // Such as a request link that was used up or closed during the typing.
  if (code === 'gone') {
    return (
      <Banner tone="danger" onDismiss={onDismiss}>
        {notSaved} {message} Your text is still here.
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
      {notSaved} {message}
    </Banner>
  );
}
