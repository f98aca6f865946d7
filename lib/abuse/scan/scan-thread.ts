import { Worker } from 'node:worker_threads';
import { installedFile } from '@/lib/infra/installed-file';
import { WORKER_HEAP } from '@/lib/infra/limits/v8-memory';
import { StartupError } from '@/lib/infra/startup-error';
import { WORKER_FILE } from './rule-files';
import type { ScanReply, ScanRequest, Started, WorkerOptions } from './worker-protocol';

export type ScanThread = ReturnType<typeof startThread>;

export function startThread(workerData: WorkerOptions) {
  const worker = new Worker(installedFile(WORKER_FILE), {
    workerData,
    execArgv: [],
    resourceLimits: { ...WORKER_HEAP, maxOldGenerationSizeMb: 512 },
  });
  let isReady = false;
  let failure: Error | undefined;
  let waiting: { resolve(message: unknown): void; reject(error: Error): void } | undefined;
  const fail = (error: Error) => {
    failure ??= error;
    waiting?.reject(failure);
  };
  worker.on('message', (message) => waiting?.resolve(message));
  worker.on('error', fail);
  worker.on('exit', () => fail(new Error('The scanner’s thread has ended.')));
  // While a scan runs, the timer of its time limit keeps the process alive.
  worker.unref();

  const nextMessage = <T>() =>
    new Promise<T>((resolve, reject) => {
      if (failure) reject(failure);
      waiting = { resolve, reject };
    });

  return {
    /** Settles once the rules are compiled. */
    ready: nextMessage<Started>().then(({ badRule }) => {
      if (badRule) throw new StartupError(badRule);
      isReady = true;
    }),
    get isReady() {
      return isReady;
    },
    /** One at a time. It takes the request's bytes away from the caller. */
    scan(request: ScanRequest & { bytes: Uint8Array<ArrayBuffer> }) {
      worker.postMessage(request, [request.bytes.buffer]);
      return nextMessage<ScanReply>();
    },
    async terminate() {
      worker.ref();
      await worker.terminate();
    },
  };
}
