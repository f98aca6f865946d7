import { Banner, BannerAction } from '../banner';
import type { useDraftRecovery } from './use-draft-recovery';

export function DraftBanner({ recovery }: { recovery: ReturnType<typeof useDraftRecovery> }) {
  const { restored, offer, accept, discard, startAfresh, dismiss } = recovery;
  if (restored) {
    return (
      <Banner
        tone="info"
        onDismiss={dismiss}
        actions={<BannerAction onClick={startAfresh}>Start afresh</BannerAction>}
      >
        Your draft is back.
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
          <BannerAction onClick={() => accept(offer)}>Restore</BannerAction>
          <BannerAction onClick={() => discard(offer)}>Discard</BannerAction>
        </>
      }
    >
      You left a draft on {when}: “<bdi>{offer.label}</bdi>”
    </Banner>
  );
}
