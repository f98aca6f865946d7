import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';
import type { Logger } from '../../log/log';
import { isStartupError } from '../../startup-error';
import { reasonOf } from '../../system-error';
import { cannotOpen } from './damage';
import { createDatabaseFolder, hasDatabase, settleReplacement } from './folder';
import { connectWorker, type WorkerConnection } from './worker-connection';
import type { Opened } from './worker-protocol';

const UPKEEP_EVERY_MS = 5 * SECOND;
const FIRST_REOPEN_DELAY_MS = 250;
const MAX_REOPEN_DELAY_MS = 10 * SECOND;

async function connect(folder: string, log: Logger) {
  const connection = connectWorker(folder);
  try {
    const opened = (await connection.call('opened')) as Opened;
    if (opened.applied.length > 0) log.info(opened, 'Migrated the database');
    return { connection, opened };
  } catch (error) {
    await connection.terminate();
    throw isStartupError(error) ? error : cannotOpen(folder, reasonOf(error));
  }
}

/**
 * PGlite in a worker thread. When a disk fault brings it down, calls fail at once while it is
 * opened again from its log, as a Postgres server would restart.
 */
export class EmbeddedDatabase<Queries extends object> {
  /** Every query, forwarded by name. */
  readonly queries = new Proxy({} as Queries, {
    get: (_, name) =>
      name === 'then' ? undefined : (...args: unknown[]) => this.call(String(name), args),
  });

  private connection: WorkerConnection | null = null;
  private readonly closing = new AbortController();
  private readonly loops: Promise<void>[];

  private constructor(
    private readonly folder: string,
    private readonly log: Logger,
    readonly opened: Opened,
    first: WorkerConnection,
  ) {
    this.loops = [this.keepOpen(first), this.keepUp()];
  }

  /** The caller holds the lock on the folder. */
  static async open<Queries extends object>(folder: string, log: Logger) {
    await settleReplacement(folder);
    if (!hasDatabase(folder)) {
      log.info('Creating the database');
      await createDatabaseFolder(folder);
    }
    const { connection, opened } = await connect(folder, log);
    return new EmbeddedDatabase<Queries>(folder, log, opened, connection);
  }

  async close(): Promise<void> {
    this.closing.abort();
    const { connection } = this;
    this.connection = null;
    if (connection) await this.shutDown(connection);
    await Promise.all(this.loops);
  }

  private call(name: string, args?: unknown[]): Promise<unknown> {
    if (this.connection) return this.connection.call(name, args);
    return Promise.reject(new Error('The embedded database is not open.'));
  }

  private async shutDown(connection: WorkerConnection): Promise<void> {
    await connection.call('close').catch((error: unknown) => {
      this.log.error({ error }, 'The database did not close cleanly, and will replay its log');
    });
    await connection.terminate();
  }

  /** False once closing has begun. */
  private pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.closing.signal }).catch(() => false);
  }

  private async keepOpen(first: WorkerConnection): Promise<void> {
    for (let next: WorkerConnection | null = first; next; next = await this.reopen()) {
      if (this.closing.signal.aborted) return this.shutDown(next);
      this.connection = next;
      const error = await next.ended;
      this.connection = null;
      if (!this.closing.signal.aborted) this.log.error({ error }, 'The database stopped');
    }
  }

  private async reopen(): Promise<WorkerConnection | null> {
    let delay = FIRST_REOPEN_DELAY_MS;
    while (await this.pause(delay)) {
      try {
        const { connection } = await connect(this.folder, this.log);
        this.log.info('The database is open again');
        return connection;
      } catch (error) {
        this.log.error({ error }, 'The database could not be opened again');
        delay = Math.min(2 * delay, MAX_REOPEN_DELAY_MS);
      }
    }
    return null;
  }

  private async keepUp(): Promise<void> {
    while (await this.pause(UPKEEP_EVERY_MS)) {
      await this.connection?.call('keepUp').then(
        (upkeep) => this.log.debug({ upkeep }, 'Database upkeep'),
        (error: unknown) => this.log.error({ error }, 'Database upkeep failed'),
      );
    }
  }
}
