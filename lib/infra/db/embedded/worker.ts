// The thread that runs PGlite and Prisma, so that neither holds up the requests on the main one.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import pLimit from 'p-limit';
import { describeError } from '../../log/log-safety';
import type { Connection } from '../database';
import { migrate, migrationState } from '../migrate';
import { copyAside } from './copy-aside';
import { explainDamage } from './damage';
import { type GiveUp, openDurably } from './durable-pglite';
import { prismaOnPGlite } from './prisma-on-pglite';
import { keepUp } from './upkeep';
import type { GaveUp, RemoteError, WorkerFunctions, WorkerOptions } from './worker-protocol';

const { folder, migrations } = workerData as WorkerOptions;

type QueriesOn = (connection: Connection) => object;

const giveUp: GiveUp = (reason) => {
  parentPort?.postMessage({ gaveUp: reason } satisfies GaveUp);
  process.exit(1);
};

/** A migration cannot be undone, and an older release refuses its result. The copy is the way back. */
async function openWithCopy() {
  const first = await openDurably(folder, giveUp);
  const { isNew, pending } = await migrationState(first.pglite, migrations);
  if (isNew || pending[0] === undefined) return { ...first, copy: null };
  await first.pglite.close();
  const copy = await copyAside(folder, pending[0]);
  return { ...(await openDurably(folder, giveUp)), copy };
}

async function open(queriesOn: QueriesOn) {
  const { pglite, zeroedPages, copy } = await openWithCopy();
  const applied = await migrate(pglite, migrations);
  if (applied.length > 0) await zeroedPages.findTables(pglite);
  const { checked, ...connection } = prismaOnPGlite(pglite);
  const functions: WorkerFunctions = {
    ...queriesOn(connection),
    opened: async () => ({ applied, copy }),
    keepUp: () => keepUp(pglite),
    close: () => pglite.close(),
  };
  return { functions, checked };
}

function toRemoteError(error: unknown): RemoteError {
  const { type, code, message } = describeError(explainDamage(error));
  return { name: type, code, message };
}

export function runDatabaseWorker(queriesOn: QueriesOn): void {
  const opening = open(queriesOn);
  // Whoever calls first is told of a failure.
  opening.catch(() => {});
  const inTurn = pLimit(1);

  async function call(name: keyof WorkerFunctions, args: unknown[]) {
    try {
      const { functions, checked } = await opening;
      return await checked<unknown>(() => Reflect.apply(functions[name], undefined, args));
    } catch (error) {
      throw toRemoteError(error);
    }
  }

  createBirpc(
    {},
    {
      post: (message) => parentPort?.postMessage(message),
      on: (listener) => void parentPort?.on('message', listener),
      resolver:
        (name) =>
        (...args: unknown[]) =>
          inTurn(call, name as keyof WorkerFunctions, args),
    },
  );
}
