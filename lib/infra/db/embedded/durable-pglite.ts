// PGlite as it comes never syncs, and carries on after Postgres has given up. Both are mended here
// through its internals, so its version is pinned and tests/process/durability.test.ts watches it.
import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { syncFolder, syncTree } from '../../data-dir/durable-fs';

type ModuleOptions = Parameters<NodeFS['init']>[1];

/** The part of Emscripten's Node file system that is relied on. */
interface EmscriptenNodeFs {
  stream_ops: { fsync?: (stream: { nfd: number; node: { mode: number } }) => number };
}

/** Ends the thread. It must not return, nor throw, since PGlite swallows what is thrown. */
export type GiveUp = (reason: string) => never;

const SETTINGS = {
  fsync: 'on',
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: 'fsync',
  // All of it is resident from the start, and the system caches the files anyway.
  shared_buffers: '32MB',
  min_wal_size: '32MB',
  max_wal_size: '64MB',
  timezone: 'UTC',
};

class SyncedNodeFS extends NodeFS {
  constructor(
    folder: string,
    private readonly giveUp: GiveUp,
  ) {
    super(folder);
  }

  override async init(pg: PGlite, options: ModuleOptions) {
    const addSync = (module: object) => {
      const { NODEFS } = module as { NODEFS: EmscriptenNodeFs };
      NODEFS.stream_ops.fsync = (stream) => this.sync(stream.nfd);
    };
    return super.init(pg, {
      ...options,
      preRun: [...(options.preRun ?? []), addSync],
      onAbort: () => this.giveUp('Postgres panicked'),
    });
  }

  /** After a failed sync the kernel may have dropped the pages. Only replaying the log is safe. */
  private sync(descriptor: number): number {
    try {
      if (process.platform === 'win32' && fs.fstatSync(descriptor).isDirectory()) return 0;
      fs.fsyncSync(descriptor);
      return 0;
    } catch (error) {
      return this.giveUp(`A sync failed: ${String(error)}`);
    }
  }
}

/** Makes an empty database, under its final name only once it is whole and on disk. */
export async function initialise(folder: string): Promise<void> {
  const unfinished = `${folder}.unfinished`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await syncTree(unfinished);
  fs.renameSync(unfinished, folder);
  await syncFolder(path.dirname(folder));
}

export function openDurably(folder: string, giveUp: GiveUp): Promise<PGlite> {
  return PGlite.create({
    fs: new SyncedNodeFS(folder, giveUp),
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
    ],
  });
}
