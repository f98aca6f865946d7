import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { visibilityChoice } from '@/lib/shared/paste/visibility-choices';
import { formatCount } from '@/lib/shared/units/count';
import { Expiry, TimeAgo } from '../../ui/time';
import { viewsLeftOf } from '../views-left';

function audienceOf(paste: PasteMetadata): string {
  const { visibility, accountRequired, maxViews = 1 } = paste;
  if (paste.encrypted) return 'End-to-end encrypted';
  if (paste.burn) return maxViews > 1 ? `Limited to ${formatCount(maxViews)} views` : 'Read once';
  if (paste.passwordProtected) return 'Password protected';
  const { name, label } = visibilityChoice({ anonymousReads: !accountRequired }, visibility);
  return allowedFor(paste).listed ? name : label;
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
