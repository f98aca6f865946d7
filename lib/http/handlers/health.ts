import { withTimeLimit } from '@/lib/infra/time-limit';
import { SECOND } from '@/lib/shared/duration';
import { PastewellError } from '@/lib/shared/errors';
import { plainText } from '../responses';
import { route } from '../route';

const READY_WITHIN_MS = 3 * SECOND;

/** `/healthz`: the process is up. */
export const healthRoute = route('text', { GET: () => plainText('ok') }, { unlimited: true });

/** `/readyz`: both stores answer. A full disk is still ready, since reads and deletes go on. */
export const readyRoute = route(
  'text',
  {
    async GET({ services: { db, blobs, shutdown } }) {
      if (shutdown.signal.aborted)
        throw new PastewellError('unavailable', 'The server is shutting down.');
      const [, store] = await withTimeLimit(READY_WITHIN_MS, [], () =>
        Promise.all([db.installationId(), blobs.readInstallationId()]),
      );
      if (store === null) throw new Error('The body store has no installation id. Is it mounted?');
      return plainText('ready');
    },
  },
  { unlimited: true },
);
