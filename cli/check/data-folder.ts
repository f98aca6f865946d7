import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { FileStore } from '@/lib/infra/blobs/file-store';
import type { Config } from '@/lib/infra/config/config';
import { createFileDurably } from '@/lib/infra/data-dir/durable-fs';
import { otherOwnerOf } from '@/lib/infra/data-dir/folder-owner';
import { findServer } from '@/lib/infra/data-dir/running-server';
import { hasDatabase } from '@/lib/infra/db/embedded/folder';
import { errorCode } from '@/lib/infra/system-error';
import { formatSize } from '@/lib/shared/units/size';
import { ask, tookTooLong } from './ask';
import { pairing } from './pairing';
import { type Outcome, type Site, those, type Trial } from './trial';

const nearestExisting = (folder: string): string =>
  existsSync(folder) ? folder : nearestExisting(path.dirname(folder));

async function requireWritable(folder: string): Promise<void> {
  const file = path.join(folder, `.check-${randomUUID()}`);
  try {
    await createFileDurably(file, 'check');
  } catch (error) {
    throw new Error(
      `${folder} cannot be written (${errorCode(error)}). Run this as the server's user, or set DATA_DIR to a folder that it can write.`,
    );
  } finally {
    await fs.rm(file, { force: true }).catch(() => {});
  }
}

/** What another user, most often root, has left in the folder. Root itself can use anything. */
async function strayFiles({ dataDir, postgres }: Config): Promise<string | undefined> {
  const names = postgres ? ['bodies'] : ['lock', 'db', 'bodies'];
  for (const file of names.map((name) => path.join(dataDir, name)).filter(existsSync)) {
    await fs.access(file, fs.constants.R_OK | fs.constants.W_OK).catch((error: unknown) => {
      throw new Error(
        `${file} cannot be used (${errorCode(error)}). Give the server's user everything in ${dataDir}.`,
      );
    });
    if (otherOwnerOf(dataDir) && (await fs.stat(file)).uid === 0)
      return `${file} is root's, though its folder is not. Unless the server runs as root, give its user everything in ${dataDir}.`;
  }
}

async function tryFolder({ config, log }: Site): Promise<Outcome> {
  const { dataDir, minFreeDiskBytes, postgres, s3 } = config;
  const bodies = path.join(dataDir, 'bodies');
  await requireWritable(nearestExisting(dataDir));
  const stray = await strayFiles(config);
  const { problems = [], warnings = [] } = s3
    ? {}
    : await pairing(config, new FileStore(bodies, minFreeDiskBytes, log), {
        name: bodies,
        advice: `Check DATA_DIR${postgres ? ' and DATABASE_URL' : ''}, and that its disk is mounted.`,
      });

  // The bodies may have a disk of their own.
  const { bavail, bsize } = await fs.statfs(nearestExisting(bodies));
  const free = formatSize(bavail * bsize);
  const isFull =
    bavail * bsize < minFreeDiskBytes &&
    `${dataDir} has only ${free} free, which is under MIN_FREE_DISK${s3 ? '' : ', so new pastes are refused'}. Free some space.`;
  return {
    note: `${dataDir} can be written, and has ${free} free.`,
    problems: those(...problems, !s3 && isFull),
    warnings: those(
      ...warnings,
      s3 && isFull,
      stray,
      !postgres &&
        !hasDatabase(path.join(dataDir, 'db')) &&
        `${dataDir} has no database yet, and the first start will make one. If the site has run before, DATA_DIR is wrong.`,
    ),
  };
}

/** Opening it would migrate it, and keep a server from starting. So only one that has it is asked. */
async function tryEmbeddedDatabase({ dataDir }: Config): Promise<Outcome> {
  const { origin } = (await findServer(dataDir).catch(() => null)) ?? {};
  const advice = 'Look at its log, and restart it.';
  // The note outlives the server, whose port may since have gone to another program.
  const reply = !origin
    ? null
    : await ask(`${origin}/readyz`).catch((error: unknown) => {
        if (!tookTooLong(error)) return null;
        throw new Error(`The server at ${origin} does not answer. ${advice}`);
      });
  if (reply?.text === 'ready')
    return { note: `The server at ${origin} has it open, and reads it.` };
  if (reply && reply.status >= 500)
    throw new Error(`The server at ${origin} cannot read it, or the body store. ${advice}`);
  return {
    note: 'It is there, and no server is running. `pastewell verify --dry-run` reads all of it.',
  };
}

export function dataFolder(site: Site): Trial[] {
  const { dataDir, postgres, s3 } = site.config;
  const trials: Trial[] = [];
  if (!postgres || !s3) trials.push({ name: 'Data folder', run: () => tryFolder(site) });
  if (!postgres && hasDatabase(path.join(dataDir, 'db')))
    trials.push({ name: 'Database', run: () => tryEmbeddedDatabase(site.config) });
  return trials;
}
