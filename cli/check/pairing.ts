// Whether a body store is the database's own, as `pairStores` will decide at the start.
import path from 'node:path';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import { isEmpty } from '@/lib/infra/blobs/pair-stores';
import type { Config } from '@/lib/infra/config/config';
import { hasDatabase } from '@/lib/infra/db/embedded/folder';
import { SECOND } from '@/lib/shared/units/duration';
import { installationIn } from './postgres';
import type { Outcome } from './trial';

const DATABASE_WITHIN_MS = 10 * SECOND;

/** Of the embedded database, which is not opened, it is known only whether there is one. */
interface Installation {
  isNew: boolean;
  id?: string;
  hasBodies?: boolean;
}

/** Null if Postgres cannot be asked, which its own trial reports. */
async function installationOf({ postgres, dataDir }: Config): Promise<Installation | null> {
  if (!postgres) return { isNew: !hasDatabase(path.join(dataDir, 'db')) };
  return withTimeLimit(DATABASE_WITHIN_MS, [], () => installationIn(postgres)).catch(() => null);
}

interface Named {
  name: string;
  /** What the operator should look at. */
  advice: string;
  /** A second bucket may be added, empty, to a site that has pastes. */
  isSecond?: boolean;
}

export async function pairing(
  config: Config,
  store: BlobStore,
  { name, advice, isSecond = false }: Named,
): Promise<Omit<Outcome, 'note'>> {
  const [ours, theirs] = await Promise.all([installationOf(config), store.readInstallationId()]);
  const problem = (what: string) => ({ problems: [`${name} ${what}. ${advice}`] });
  if (!ours) return {};
  if (theirs !== null) {
    const isOurs = !ours.isNew && (ours.id ?? theirs) === theirs;
    return isOurs ? {} : problem('holds the pastes of another database');
  }
  if (!(await isEmpty(store))) return problem('holds pastes, but no installation id');
  if (isSecond || ours.isNew || ours.hasBodies === false) return {};
  if (ours.hasBodies) return problem("holds none of the database's pastes");
  return {
    warnings: [`${name} is empty, so the server will not start if the site has pastes. ${advice}`],
  };
}
