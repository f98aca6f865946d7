import { useQuery } from '@tanstack/react-query';
import { useCallback, useState } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
import type { ModeratedPaste } from '@/lib/shared/api/moderation-types';
import { Placeholder, Waiting } from '../../ui/list';
import { useRefresh } from '../../account/use-account';
import { callApi, unreachable } from '../../browser/api';
import { LOOK_ONCE, Offer } from './look';

/** `type` is one that the server found to hold only pixels, since a blob's address is on this origin. */
async function fetchImage(id: string, type: string): Promise<Blob> {
  const reply = await callApi(`/admin/pastes/${id}/image`, { method: 'POST' });
  return new Blob([await reply.blob().catch(() => Promise.reject(unreachable()))], { type });
}

function Pixels({ blob }: { blob: Blob }) {
  const [isBroken, setBroken] = useState(false);
  const show = useCallback(
    (image: HTMLImageElement) => {
      const address = URL.createObjectURL(blob);
      image.src = address;
      return () => URL.revokeObjectURL(address);
    },
    [blob],
  );
  if (isBroken) return <Placeholder>This image is damaged, and cannot be shown.</Placeholder>;
  return (
    <div className="flex justify-center rounded-xl border border-line bg-bar p-3">
      {/* eslint-disable-next-line @next/next/no-img-element -- The server must not fetch or keep it. */}
      <img
        ref={show}
        alt="The paste's image"
        onError={() => setBroken(true)}
        className="max-h-[55dvh] max-w-full min-w-0 object-contain"
      />
    </div>
  );
}

/** A reported image may be one that nobody should meet unawares, so it waits to be asked for. */
export function Picture({ paste, type }: { paste: ModeratedPaste; type: string }) {
  const [asked, setAsked] = useState(false);
  const refresh = useRefresh('/admin/pastes');
  const isRecorded = !allowedFor(paste).listed;
  const query = useQuery({
    ...LOOK_ONCE,
    queryKey: ['image', paste.id],
    queryFn: () => fetchImage(paste.id, type).finally(() => isRecorded && void refresh()),
    enabled: asked,
  });
  if (!asked) {
    return (
      <Offer action="Show the image" onAccept={() => setAsked(true)}>
        It is an image, and may be upsetting.
      </Offer>
    );
  }
  return query.data ? <Pixels blob={query.data} /> : <Waiting query={query} />;
}
