import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import { isStartupError } from '@/lib/infra/startup-error';
import type { ScanReply, ScanRequest, Started, WorkerOptions } from '../worker-protocol';
import { scanPaste } from './scan-paste';
import { compileRules } from './yara';

const { ruleFiles, ownHosts } = workerData as WorkerOptions;
const send = (message: Started | ScanReply) => parentPort?.postMessage(message);

// A rule that uses YARA's console module could otherwise write pasted text into the log.
console.log = () => {};

/** Views and creates come first. Only on Linux is a priority a thread's own, and not its process's. */
function giveWay(): void {
  try {
    if (process.platform === 'linux') os.setPriority(Math.min(19, os.getPriority() + 5));
  } catch {
    // A sandbox may forbid it.
  }
}

try {
  const yara = compileRules(ruleFiles);
  giveWay();
  // A scan that throws ends the thread, and its replacement starts from a known state.
  parentPort?.on('message', async ({ bytes, charset, gzipped }: ScanRequest) => {
    const request = { bytes: gzipped ? gunzipSync(bytes) : bytes, charset };
    send({ result: await scanPaste(request, yara, ownHosts), wornOut: yara.isWornOut() });
  });
  send({});
} catch (error) {
  if (!isStartupError(error)) throw error;
  send({ badRule: error.message });
}
