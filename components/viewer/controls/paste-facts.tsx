import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { Expiry, TimeAgo } from '../../ui/time';
import { viewsLeftOf } from '../views-left';

const VISIBILITY = {
  public: 'Public',
  unlisted: 'Unlisted: anyone with the link',
  members: 'Members: any account with the link',
  private: 'Private: only you',
};

function audienceOf(paste: PasteMetadata): string {
  const { visibility, maxViews = 1 } = paste;
  if (paste.encrypted) return 'End-to-end encrypted';
  if (paste.burn) return `Read ${maxViews > 1 ? `up to ${maxViews} times` : 'once'}`;
  if (paste.passwordProtected) return 'Password protected';
  return VISIBILITY[paste.accountRequired && visibility !== 'private' ? 'members' : visibility];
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
          ) : paste.requestId ? (
            'Sent to you '
          ) : (
            'Created '
          )}
          <TimeAgo iso={paste.createdAt} />
        </span>
        {paste.burn && viewsLeftOf(paste) === 0 ? (
          <span className="truncate">Erased from the server</span>
        ) : (
          <Expiry at={paste.expiresAt} />
        )}
      </div>
    </>
  );
}
