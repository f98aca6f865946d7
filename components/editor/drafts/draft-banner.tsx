import { Banner, BANNER_ACTION, BannerAction } from '../banner';
import { addressOfDraft, type useDraftRecovery } from './use-draft-recovery';

interface DraftBannerProps {
  recovery: ReturnType<typeof useDraftRecovery>;
  hasText: boolean;
}

export function DraftBanner({ recovery, hasText }: DraftBannerProps) {
  const { restored, offer, accept, discard, startAfresh, dismiss } = recovery;
  if (restored) {
    return (
      <Banner
        tone="info"
        onDismiss={dismiss}
        actions={<BannerAction onClick={startAfresh}>Discard it</BannerAction>}
      >
        Your unsaved draft has been restored.
      </Banner>
    );
  }
  if (!offer) return null;

  const when = new Date(offer.savedAt).toLocaleString('en', {
    weekday: 'long',
    hour: 'numeric',
    minute: '2-digit',
  });
  return (
    <Banner
      tone="info"
      onDismiss={dismiss}
      actions={
        <>
          {hasText ? (
            <a href={addressOfDraft(offer)} target="_blank" className={BANNER_ACTION}>
              Restore in a new tab
            </a>
          ) : (
            <BannerAction onClick={() => accept(offer)}>Restore</BannerAction>
          )}
          <BannerAction onClick={() => discard(offer)}>Discard</BannerAction>
        </>
      }
    >
      You left a draft on {when}: “<bdi>{offer.label}</bdi>”
    </Banner>
  );
}
