import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { Expiry, TimeAgo } from '../../ui/time';

const VISIBILITY = {
  public: 'Public',
  unlisted: 'Unlisted: anyone with the link',
  private: 'Private: only you',
};

function audienceOf({ encrypted, passwordProtected, visibility, burn }: PasteMetadata): string {
  if (encrypted) return 'End-to-end encrypted';
  if (burn) return 'Read once';
  return passwordProtected ? 'Password protected' : VISIBILITY[visibility];
}

/** Who can read the paste, who made it and when, and how long it lasts. */
export function PasteFacts({ paste, author }: { paste: PasteMetadata; author?: string }) {
  return (
    <>
      <span className="max-lg:hidden">{audienceOf(paste)}</span>
      <div className="flex min-w-0 gap-x-4 max-md:flex-col max-md:text-right max-md:leading-3.75">
        <span className="truncate">
          {author ? (
            <>
              By{' '}
              <a href={`/u/${author}`} className="text-ink underline -outline-offset-2">
                {author}
              </a>
              ,{' '}
            </>
          ) : (
            'Created '
          )}
          <TimeAgo iso={paste.createdAt} />
        </span>
        {paste.burn ? (
          <span className="truncate">Erased from the server</span>
        ) : (
          <Expiry at={paste.expiresAt} />
        )}
      </div>
    </>
  );
}
