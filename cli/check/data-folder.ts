import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { createFileDurably } from '@/lib/infra/data-dir/durable-fs';
import { hasDatabase } from '@/lib/infra/db/embedded/folder';
import { errorCode } from '@/lib/infra/system-error';
import { formatSize } from '@/lib/shared/units/size';
import { type Site, those, type Trial } from './trial';

const nearestExisting = (folder: string): string =>
  existsSync(folder) ? folder : nearestExisting(path.dirname(folder));

/** The embedded database is not opened, since that would migrate it. */
export function dataFolder({ config }: Site): Trial[] {
  const { dataDir, minFreeDiskBytes, postgres, s3 } = config;
  if (postgres && s3) return [];

  async function run() {
    const folder = nearestExisting(dataDir);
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
    const { bavail, bsize } = await fs.statfs(folder);
    const free = formatSize(bavail * bsize);
    return {
      note: `${dataDir} can be written, and has ${free} free.`,
      problems: those(
        bavail * bsize < minFreeDiskBytes &&
          `${dataDir} has only ${free} free, which is under MIN_FREE_DISK, so new pastes are refused. Free some space.`,
      ),
      warnings: those(
        !postgres &&
          !hasDatabase(path.join(dataDir, 'db')) &&
          `${dataDir} has no database yet, and the first start will make one. If the site has run before, DATA_DIR is wrong.`,
      ),
    };
  }
  return [{ name: 'Data folder', run }];
}
