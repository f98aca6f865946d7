import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { allowedFor } from '@/lib/shared/paste/audience';
import type { ModeratedPaste } from '@/lib/shared/api/moderation-types';
import { Placeholder, Waiting } from '../../ui/list';
import { useRefresh } from '../../account/use-account';
import { callApi, unreachable } from '../../browser/api';
import { LOOK_ONCE, Offer } from './look';

/** `type` is one that the server found to hold only pixels, since a blob's address is on this origin. */
async function fetchImage(id: string, file: number, type: string): Promise<Blob> {
  const reply = await callApi(`/admin/pastes/${id}/image`, {
    method: 'POST',
    body: JSON.stringify({ file }),
  });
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
function WhenAsked({ children }: { children: ReactNode }) {
  const [asked, setAsked] = useState(false);
  if (asked) return children;
  return (
    <Offer action="Show the image" onAccept={() => setAsked(true)}>
      It is an image, and may be upsetting.
    </Offer>
  );
}

interface StoredProps {
  paste: ModeratedPaste;
  file: number;
  type: string;
}

function Fetched({ paste, file, type }: StoredProps) {
  const refresh = useRefresh('/admin/pastes');
  const isRecorded = !allowedFor(paste).listed;
  const query = useQuery({
    ...LOOK_ONCE,
    queryKey: ['image', paste.id, file],
    queryFn: () => fetchImage(paste.id, file, type).finally(() => isRecorded && void refresh()),
  });
  return query.data ? <Pixels blob={query.data} /> : <Waiting query={query} />;
}

export function StoredPicture(props: StoredProps) {
  return (
    <WhenAsked>
      <Fetched {...props} />
    </WhenAsked>
  );
}

/** `type` must be one that holds only pixels. */
export function DecryptedPicture({
  bytes,
  type,
}: {
  bytes: Uint8Array<ArrayBuffer>;
  type: string;
}) {
  const blob = useMemo(() => new Blob([bytes], { type }), [bytes, type]);
  return (
    <WhenAsked>
      <Pixels blob={blob} />
    </WhenAsked>
  );
}
