import pLimit from 'p-limit';
import type { Logger } from '@/lib/infra/log/log';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { BOUNDS } from './bounds';
import { readRuleFiles, versionOf } from './rule-files';
import type { ScanResult } from './scan-result';
import { type ScanThread, startThread } from './scan-thread';

/** Thousands of rules take a while to compile. */
const START_LIMIT_MS = 2 * MINUTE;

export interface ScannerOptions {
  /** The operator's YARA rules, run beside the starter rules. */
  rulesDir?: string;
  log: Logger;
  /** Links to these host names are left out of results, since a paste's link is its secret. */
  ownHosts?: string[];
  timeLimitMs?: number;
  idleMs?: number;
  maxWaiting?: number;
}

export interface ScanOptions {
  /** Null for a binary file. If left out, UTF-8 and UTF-16 are recognised. */
  charset?: string | null;
  /** The bytes are the gzip of what is to be scanned, which must be within the bounds. */
  gzipped?: boolean;
  /** The part of the bounds on work that it gets, as one file of several. */
  share?: number;
  signal?: AbortSignal;
}

export type Scanner = Awaited<ReturnType<typeof createScanner>>;

/** Rejects with a `StartupError` if the operator's rules cannot be read or compiled. */
export async function createScanner(options: ScannerOptions) {
  const { rulesDir, log, ownHosts = [] } = options;
  const { timeLimitMs = 20 * SECOND, idleMs = MINUTE, maxWaiting = 256 } = options;
  const ruleFiles = await readRuleFiles(rulesDir);
  const rulesVersion = await versionOf(ruleFiles);
  const queue = pLimit(1);
  const closing = new AbortController();
  let thread: ScanThread | undefined;
  let ending = Promise.resolve();
  let idle: NodeJS.Timeout | undefined;

  function letGo(reason: string): Promise<void> {
    clearTimeout(idle);
    if (thread) {
      log.debug({ reason }, 'The scanner’s thread is ending.');
      ending = thread.terminate();
      thread = undefined;
    }
    return ending;
  }

  async function started(signals: AbortSignal[]): Promise<ScanThread> {
    await ending;
    return withTimeLimit(START_LIMIT_MS, signals, async () => {
      if (!thread) log.debug('The scanner’s thread is starting.');
      const current = (thread ??= startThread({ ruleFiles, ownHosts }));
      await current.ready;
      return current;
    });
  }

  async function run(
    bytes: Uint8Array,
    { charset, gzipped, share, signal }: ScanOptions,
  ): Promise<ScanResult> {
    const signals = signal ? [closing.signal, signal] : [closing.signal];
    for (const each of signals) each.throwIfAborted();
    clearTimeout(idle);
    try {
      const current = thread?.isReady ? thread : await started(signals);
      const input = gzipped ? bytes : bytes.subarray(0, BOUNDS.inputBytes);
      const { result, wornOut } = await withTimeLimit(timeLimitMs, signals, () =>
        current.scan({ bytes: new Uint8Array(input), charset, gzipped, share }),
      );
      if (wornOut) void letGo('memory');
      else idle = setTimeout(() => void letGo('idle'), idleMs).unref();
      return { ...result, cutShort: result.cutShort || bytes.length > input.length };
    } catch (error) {
      // YARA-X cannot be interrupted under WebAssembly, except by ending its thread.
      void letGo('stopped');
      throw error;
    }
  }

  if (rulesDir) {
    if (!ruleFiles.some(({ name }) => name.startsWith('operator/'))) {
      log.warn({ rulesDir }, 'The rules folder has no .yar or .yara files.');
    }
    await started([]).finally(() => letGo('checked'));
  }

  return {
    rulesVersion,
    /** Rejects if the queue is full, time runs out or the scan is stopped. None of those is clean. */
    scan(bytes: Uint8Array, scanOptions: ScanOptions = {}): Promise<ScanResult> {
      const { signal } = scanOptions;
      return new Promise((resolve, reject) => {
        if (queue.pendingCount >= maxWaiting) throw new Error('Too many scans are waiting.');
        signal?.throwIfAborted();
        const stop = () => reject(signal?.reason);
        signal?.addEventListener('abort', stop);
        void queue(run, bytes, scanOptions)
          .then(resolve, reject)
          .finally(() => signal?.removeEventListener('abort', stop));
      });
    },
    async close() {
      closing.abort(new Error('The scanner is closed.'));
      await queue(letGo, 'closed');
    },
  };
}
