import type { Database } from '../database';
import type { Upkeep } from './upkeep';

export interface WorkerOptions {
  task: 'initialise' | 'serve';
  folder: string;
  migrations: string;
}

export interface WorkerFunctions extends Database {
  /** Resolves once the database is open and migrated, with the migrations that were applied. */
  opened(): Promise<string[]>;
  keepUp(): Promise<Upkeep>;
  close(): Promise<void>;
}

/** The worker's last words. Everything else on the port is birpc's. */
export interface GaveUp {
  gaveUp: string;
}

/** An error's name and code do not survive the trip between threads, so they travel as data. */
export interface RemoteError {
  name: string;
  code?: string;
  message: string;
}
