import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { installedFile } from '../../installed-file';
import { WORKER_HEAP } from '../../limits/v8-memory';
import type { GaveUp, RemoteError, WorkerOptions } from './worker-protocol';

/** Longer than the replay of a full log or the vacuum of a large table. */
const CALL_TIMEOUT_MS = 120_000;

export interface WorkerConnection {
  call(name: string, args?: unknown[]): Promise<unknown>;
  /** Resolves, with the reason, once the thread has ended and let go of the database's files. */
  ended: Promise<Error>;
  terminate(): Promise<void>;
}

export function connectWorker(folder: string): WorkerConnection {
  const workerData: WorkerOptions = { folder, migrations: installedFile('prisma/migrations') };
  const worker = new Worker(installedFile('dist/db-worker.js'), {
    workerData,
    execArgv: [],
    resourceLimits: WORKER_HEAP,
  });
  let reason = new Error('The embedded database has stopped.');
  worker.on('error', (error) => (reason = error));
  worker.on('message', ({ gaveUp }: Partial<GaveUp>) => {
    if (gaveUp) reason = new Error(`The embedded database has stopped. ${gaveUp}`);
  });

  const rpc = createBirpc<Record<string, (...args: unknown[]) => unknown>>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => void worker.on('message', listener),
      timeout: CALL_TIMEOUT_MS,
    },
  );

  const ended = new Promise<Error>((resolve) => {
    worker.once('exit', () => {
      rpc.$close(reason);
      resolve(reason);
    });
  });

  return {
    call: (name, args = []) =>
      rpc.$call(name, ...args).catch((error: Error | RemoteError) => {
        throw error instanceof Error ? error : Object.assign(new Error(error.message), error);
      }),
    ended,
    async terminate() {
      await worker.terminate();
    },
  };
}
