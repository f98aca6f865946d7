// The HTTP contract. It knows nothing of how the app is mounted, and runs under each mount.
import { afterAll, beforeAll, describe, test } from 'vitest';
import { clientOf } from '../support/client';
import { authenticating } from './authenticating';
import { creating } from './creating';
import { describing } from './describing';
import { doors } from './doors';
import { embedding } from './embedding';
import { ending } from './ending';
import { files } from './files';
import { guarding } from './guarding';
import { hosts } from './hosts';
import { inputs } from './inputs';
import { lineRanges } from './line-ranges';
import { listing } from './listing';
import { moderating } from './moderating';
import { monitoring } from './monitoring';
import { operating } from './operating';
import { owning } from './owning';
import { pages } from './pages';
import { reading } from './reading';
import { retrying } from './retrying';
import { severalFiles } from './several-files';
import { signingUp } from './signing-up';
import { streaming } from './streaming';
import { uploading } from './uploading';
import { versions } from './versions';

const leftOut = Object.assign(() => {}, { each: () => () => {} });

/**
 * `startShared` starts the server that most tests use, and `start` any with other settings.
 *
 * A part declares a test with `domain.test` or `domain.describe` when the way that the request and
 * its reply travel cannot change the result. `transportOnly` leaves those out.
 */
export function contract(start, { startShared = start, transportOnly } = {}) {
  const domain = transportOnly ? { describe: leftOut, test: leftOut } : { describe, test };
  // Filled in before the first test.
  const server = {};
  const client = clientOf(server);

  beforeAll(async () => {
    Object.assign(
      server,
      await startShared({ ERASE_GRACE: '0', MAX_PASTE_BYTES: '12MiB', SWEEP_INTERVAL: '1d' }),
    );
  });
  afterAll(() => server.stop());

  const parts = [
    creating,
    retrying,
    inputs,
    reading,
    lineRanges,
    pages,
    embedding,
    guarding,
    ending,
    uploading,
    operating,
    monitoring,
    doors,
    describing,
    hosts,
    signingUp,
    authenticating,
    owning,
    listing,
    files,
    severalFiles,
    versions,
    streaming,
    moderating,
  ];
  for (const part of parts) part({ server, client, start, domain });
}
