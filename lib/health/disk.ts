import fs from 'node:fs/promises';
import path from 'node:path';
import type { Config } from '@/lib/infra/config/config';
import type { Health } from '@/lib/shared/api/health-types';
import { formatSize, GIB, MIB } from '@/lib/shared/units/size';
import { critical, type Problem, warning } from './finding';

type Disk = NonNullable<Health['disk']>;

/** A paste that would cross `MIN_FREE_DISK` is refused, so a full disk stays just above it. */
const FULL_WITHIN_BYTES = MIB;
const LOW_WITHIN_SHARE = 0.1;
const LOW_WITHIN_AT_MOST_BYTES = 5 * GIB;

/** The database and the bodies may each be on a disk of their own. This is the one with less room. */
export async function readDisk({ dataDir, postgres, s3 }: Config): Promise<Disk | null> {
  const folders = [...(postgres ? [] : ['db']), ...(s3 ? [] : ['bodies'])];
  const disks = await Promise.all(
    folders.map(async (folder) => {
      const { bavail, blocks, bsize } = await fs.statfs(path.join(dataDir, folder));
      return { freeBytes: bavail * bsize, totalBytes: blocks * bsize };
    }),
  );
  return disks.sort((one, other) => one.freeBytes - other.freeBytes)[0] ?? null;
}

export function diskProblem(config: Config, { freeBytes, totalBytes }: Disk): Problem | null {
  const roomBytes = freeBytes - config.minFreeDiskBytes;
  const free = `The disk that holds DATA_DIR has ${formatSize(freeBytes)} free`;
  const floor = `MIN_FREE_DISK, which is ${formatSize(config.minFreeDiskBytes)}`;
  const advice = 'Free some space, or enlarge the disk.';
  if (roomBytes >= Math.min(LOW_WITHIN_SHARE * totalBytes, LOW_WITHIN_AT_MOST_BYTES)) return null;
  const isFull = roomBytes < FULL_WITHIN_BYTES;
  // With the bodies in S3, nothing holds new pastes back before the database runs out of room.
  if (config.s3)
    return (isFull ? critical : warning)(
      `${free}, and the database stops when it is full. ${advice}`,
    );
  return isFull
    ? critical(`${free}, so new pastes are refused to keep ${floor}. ${advice}`)
    : warning(`${free}. New pastes will be refused at ${floor}. ${advice}`);
}
