import { limitTraffic } from '@/lib/callers/limits';
import type { Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { follow } from '@/lib/pastes/live/follow';
import { isPastewellError } from '@/lib/shared/errors';
import type { Context } from './context';
import { holdFollower, holdPlainBody } from './reply-memory';
import { meter } from './send-bytes';

/** The bytes of a live paste from `offset`, as they come. The reply ends cleanly only once it is sealed. */
export function liveBody(context: Context, paste: Paste, offset: number) {
  const { services, client, outgoing } = context;
  meter(context, paste, 0);
  holdFollower(context);
  let following: ReturnType<typeof follow>;
  let cut: () => void;
  let isOpen = true;
  const finish = () => ((isOpen = false), following.leave());

  return new ReadableStream<Uint8Array>(
    {
      start(controller) {
        cut = () => {
          finish();
          // A reset also drops what the system still holds for a slow reader.
          if (outgoing) outgoing.socket?.resetAndDestroy();
          else controller.error(new Error('The reader of a live paste was cut off.'));
        };
        const willHold = (sealed: Paste) => holdPlainBody(context, sealed);
        following = follow(services, paste, offset, { cut, willHold });
        // Next sends no headers until there is a first chunk.
        if (!outgoing) controller.enqueue(new Uint8Array());
      },
      async pull(controller) {
        try {
          const { value: bytes } = await following.bytes.next();
          if (!isOpen) return;
          if (!bytes) return (finish(), controller.close());
          limitTraffic(services, client, paste, bytes.length);
          controller.enqueue(bytes);
        } catch (error) {
          if (!isPastewellError(error))
            services.log.error({ paste: pasteRef(paste.id), error }, 'A live paste was not read');
          cut();
        }
      },
      cancel: finish,
    },
    { highWaterMark: 0 },
  );
}
