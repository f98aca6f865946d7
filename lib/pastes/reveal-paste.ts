import type { Paste } from '@/lib/infra/db/database';
import { PastewellError } from '@/lib/shared/errors';
import { type Credentials, openPaste } from './access';
import { endPaste } from './end-paste';
import type { PasteServices } from './services';

export interface Reveal<Body> extends Credentials {
  id: string;
  /** Fetches the body in whichever form the reader is to get it. */
  load(paste: Paste): Promise<Body> | Body;
  /** Aborted once the reader has gone away. */
  signal?: AbortSignal;
}

/** The only read that burns. Whatever can go wrong comes first, so that it cannot use one up. */
export async function revealPaste<Body>(services: PasteServices, reveal: Reveal<Body>) {
  const paste = await openPaste(services, reveal.id, { ...reveal, want: 'reveal' });
  const body = await reveal.load(paste);
  if (paste.burn) {
    if (reveal.signal?.aborted) {
      throw new PastewellError(
        'unavailable',
        'The connection closed, so the paste is still unread.',
      );
    }
    await endPaste(services, paste, 'burned');
  }
  return { paste, body };
}
