// PGlite as it comes never syncs, and carries on after Postgres has given up. Both are fixed here
// through its internals, so its version is pinned and tests/process/durability.test.ts watches it.
import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { amcheck } from '@electric-sql/pglite/contrib/amcheck';
import { pg_buffercache } from '@electric-sql/pglite/contrib/pg_buffercache';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { isStartupError, StartupError } from '../../startup-error';
import { reasonOf } from '../../system-error';
import { cannotOpen, requireWhole } from './damage';
import { ZeroedPages } from './zeroed-pages';

type ModuleOptions = Parameters<NodeFS['init']>[1];

interface OpenFile {
  nfd: number;
  path: string;
}

/** The part of Emscripten's Node file system that is relied on. */
interface FileOperations {
  fsync?: (file: OpenFile) => number;
  read: (file: OpenFile, heap: Int8Array, at: number, length: number, position: number) => number;
}

/** Ends the thread. It must not return, nor throw, since PGlite swallows what is thrown. */
export type GiveUp = (reason: string) => never;

const SETTINGS = {
  fsync: 'on',
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: 'fsync',
  // All of it is resident from the start, and the system caches the files anyway.
  shared_buffers: '16MB',
  min_wal_size: '32MB',
  max_wal_size: '64MB',
  timezone: 'UTC',
};

class SyncedNodeFS extends NodeFS {
  logSyncs = 0;

  constructor(
    folder: string,
    private readonly zeroedPages: ZeroedPages,
    private readonly giveUp: GiveUp,
  ) {
    super(folder);
  }

  override async init(pg: PGlite, options: ModuleOptions) {
    const addHooks = (module: object) => {
      const operations = (module as { NODEFS: { stream_ops: FileOperations } }).NODEFS.stream_ops;
      const { read } = operations;
      operations.fsync = (file) => this.sync(file);
      operations.read = (file, heap, at, length, position) => {
        const count = read(file, heap, at, length, position);
        this.zeroedPages.expose(file.path, position, heap.subarray(at, at + count));
        return count;
      };
    };
    return super.init(pg, {
      ...options,
      preRun: [...(options.preRun ?? []), addHooks],
      onAbort: () => this.giveUp('Postgres panicked'),
    });
  }

  /** After a failed sync the kernel may have dropped the pages. Only replaying the log is safe. */
  private sync({ nfd, path }: OpenFile): number {
    try {
      if (process.platform === 'win32' && fs.fstatSync(nfd).isDirectory()) return 0;
      fs.fsyncSync(nfd);
      if (path.includes('/pg_wal/')) this.logSyncs++;
      return 0;
    } catch (error) {
      return this.giveUp(`A sync failed: ${String(error)}`);
    }
  }
}

/** Commits a note to the log, which changes no table. */
async function requireSyncedCommits(pglite: PGlite, files: SyncedNodeFS): Promise<void> {
  const before = files.logSyncs;
  await pglite.query("SELECT pg_logical_emit_message(true, 'pastewell', '')");
  if (files.logSyncs > before) return;
  await pglite.close();
  throw new StartupError(
    'The embedded database does not sync its commits, so a power cut could lose pastes. Undo any ' +
      'change to the .conf files in its folder, and install the version of PGlite that package.json names.',
  );
}

export async function openDurably(folder: string, giveUp: GiveUp) {
  // Postgres gives the reason why it stopped only on its standard error.
  let lastWords: string | undefined;
  const zeroedPages = new ZeroedPages(folder);
  const files = new SyncedNodeFS(folder, zeroedPages, (reason) =>
    giveUp(lastWords ? `${reason}: ${lastWords}` : reason),
  );
  try {
    requireWhole(folder);
    const pglite = await PGlite.create({
      fs: files,
      extensions: { amcheck, pg_buffercache },
      startParams: [
        ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
        ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
      ],
      onStderr(line) {
        lastWords = /\] (?:FATAL|PANIC): +(.*)/.exec(line)?.[1] ?? lastWords;
        return false;
      },
    });
    await requireSyncedCommits(pglite, files);
    await zeroedPages.findTables(pglite);
    return { pglite, zeroedPages };
  } catch (error) {
    throw isStartupError(error) ? error : cannotOpen(folder, lastWords ?? reasonOf(error));
  }
}
