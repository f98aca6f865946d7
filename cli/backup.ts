import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { type Contents, readArchive } from '@/lib/backup/archive-reader';
import { backUp } from '@/lib/backup/back-up';
import { recordBackup } from '@/lib/backup/last-backup';
import { loadConfig } from '@/lib/infra/config/load-config';
import { syncFolder } from '@/lib/infra/data-dir/durable-fs';
import { nullIfMissing, reasonOf } from '@/lib/infra/system-error';
import { countOf } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { fileFailure } from './client/private-files';
import { say } from './client/terminal';
import { Failure } from './failure';
import { operate, stepThrough } from './operator';
import { statusLine } from './status-line';

type Write = (chunk: Uint8Array) => Promise<unknown>;

export const describeContents = ({ pastes, accounts, bodies }: Contents) =>
  `${countOf(pastes, 'paste')}, ${countOf(bodies, 'body', 'bodies')} and ${countOf(accounts, 'account')}`;

/** What is written is read as a restore would read it, so a backup that ends well is whole. */
async function copyChecked(archive: Readable, write: Write): Promise<Contents> {
  const status = statusLine();
  let [bytes, pastes] = [0, 0];
  async function* written() {
    try {
      for await (const chunk of archive as AsyncIterable<Uint8Array>) {
        await write(chunk);
        bytes += chunk.length;
        status.show(`Backing up: ${countOf(pastes, 'paste')}, ${formatSize(bytes)}`);
        yield chunk;
      }
    } catch (error) {
      throw new Failure(
        `The backup stopped before it was complete (${reasonOf(error)}). Run it again.`,
      );
    }
  }
  return readArchive(written(), {
    rows: (table, rows) => void (pastes += table === 'pastes' ? rows.length : 0),
  }).finally(status.clear);
}

/** Only a backup that is whole and has been through `finish` is recorded for the admin overview. */
function backUpTo(write: Write, finish?: () => Promise<void>): Promise<Contents> {
  async function take(archive: Readable, record: () => Promise<unknown>) {
    const contents = await copyChecked(archive, write);
    await finish?.();
    if (contents.lostBodies > 0) return contents;
    // The archive is good all the same, and a database that takes no writes is when it matters most.
    await record().catch(() =>
      say('The backup is complete, but its time could not be saved for the admin overview.'),
    );
    return contents;
  }
  return operate(loadConfig(), {
    directly: (services) => take(backUp(services), () => recordBackup(services)),
    throughServer: async (ask) =>
      take(await ask('/api/operator/backup'), () => stepThrough(ask, 'record-backup')({})),
  });
}

function toStandardOutput(): Promise<Contents> {
  if (process.stdout.isTTY)
    throw new Failure(
      'The archive cannot be written to a terminal. Redirect it to a file or a pipe.',
      'usage',
    );
  return backUpTo(
    (chunk) =>
      new Promise((resolve, reject) =>
        process.stdout.write(chunk, (error) => (error ? reject(error) : resolve(null))),
      ),
  );
}

/** It gets its name only once it is whole and on disk. */
async function toFile(file: string): Promise<Contents> {
  const cannotWrite = (error: unknown) => Promise.reject(fileFailure('write', file, error));
  if (await fs.lstat(file).catch(nullIfMissing).catch(cannotWrite)) {
    throw new Failure(`${file} already exists. Give a new file name, or - for standard output.`);
  }
  const partial = `${file}.${randomBytes(4).toString('hex')}.partial`;
  const handle = await fs.open(partial, 'ax', 0o600).catch(cannotWrite);
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      rmSync(partial, { force: true });
      process.kill(process.pid, signal);
    });
  }
  try {
    return await backUpTo(
      (chunk) => handle.appendFile(chunk),
      async () => {
        await handle.sync().catch(cannotWrite);
        await handle.close();
        await fs.rename(partial, file);
        await syncFolder(path.dirname(file));
      },
    );
  } finally {
    await handle.close();
    await fs.rm(partial, { force: true });
  }
}

export async function backup(file: string): Promise<void> {
  const contents = await (file === '-' ? toStandardOutput() : toFile(file));
  say(`Backed up ${describeContents(contents)}.`);
  if (contents.lostBodies === 0) return;
  throw new Failure(
    `The backup leaves out the missing or damaged contents of ${countOf(contents.lostBodies, 'paste')}. Run \`pastewell verify\` to see which.`,
  );
}
