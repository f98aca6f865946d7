// A slow reader keeps its reply in memory, also after the cache has let it go.
import { isGzipped } from '@/lib/pastes/body/body';
import { CHUNK_BYTES } from '@/lib/pastes/body/chunks';
import type { Readable } from '@/lib/pastes/body/manifest';
import { suffixOf } from '@/lib/pastes/body/read';
import { MINUTE } from '@/lib/shared/units/duration';
import { KIB } from '@/lib/shared/units/size';
import type { Context } from './context';

/** The system's own buffers take a reply of this size whole. */
export const SMALL_BODY_BYTES = 64 * KIB;
/** A stalled stream holds a few chunks at each stage, and perhaps the state of zlib. */
const STREAM_BYTES = 512 * KIB;

/** Replies that may have nothing to send for a long time. */
const waiting = new WeakSet<object>();

/** Charges DOWNLOAD_MEMORY until the reply ends, and ends it if its reader stops reading. */
function hold({ services, client, request, outgoing }: Context, bytes: number, name?: string) {
  if (!outgoing || outgoing.closed || request.method === 'HEAD') return;
  outgoing.once('close', services.budgets.downloadBytes.take(client.address, bytes, name));
  outgoing.setTimeout(services.config.downloadTimeoutMs, () => {
    // A plain close would leave the system holding all that is unsent.
    if (!waiting.has(outgoing) || outgoing.socket?.writableLength)
      outgoing.socket?.resetAndDestroy();
  });
}

/** A live paste can be silent for hours. Only the system can then tell that a reader has gone. */
export function holdFollower(context: Context): void {
  hold(context, CHUNK_BYTES);
  if (!context.outgoing) return;
  waiting.add(context.outgoing);
  context.outgoing.socket?.setKeepAlive(true, MINUTE);
}

/** For the one inflated copy that all who were following a paste share, once it is sealed. */
export function holdPlainBody(context: Context, paste: Readable): void {
  if (paste.size > SMALL_BODY_BYTES) hold(context, paste.size, `${paste.id} plain`);
}

/** For a reply that is made as it is read, and holds `otherBytes` besides. */
export function holdStream(context: Context, otherBytes = 0): void {
  hold(context, STREAM_BYTES + otherBytes);
}

/** All the readers of a paste share one copy of its body, but each has a stream of its own. */
export function holdBody(context: Context, paste: Readable, { streamed }: { streamed: boolean }) {
  if (paste.size <= SMALL_BODY_BYTES) return;
  if (isGzipped(paste)) hold(context, paste.size, paste.id + suffixOf(paste));
  if (streamed) holdStream(context);
}
