import type { Upkeep } from './upkeep';

export interface WorkerOptions {
  folder: string;
  migrations: string;
}

export interface Opened {
  /** The migrations that were applied. */
  applied: string[];
  /** The folder that holds the database as it was before them. */
  copy: string | null;
}

/** What the worker offers beside the queries. */
export interface WorkerFunctions {
  /** Resolves once the database is open and migrated. */
  opened(): Promise<Opened>;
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
