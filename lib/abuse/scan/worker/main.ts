import { parentPort, workerData } from 'node:worker_threads';
import { isStartupError } from '@/lib/infra/startup-error';
import type { ScanReply, ScanRequest, Started, WorkerOptions } from '../worker-protocol';
import { scanPaste } from './scan-paste';
import { compileRules } from './yara';

const { ruleFiles, ownHosts } = workerData as WorkerOptions;
const send = (message: Started | ScanReply) => parentPort?.postMessage(message);

// A rule that uses YARA's console module could otherwise write pasted text into the log.
console.log = () => {};

try {
  const yara = compileRules(ruleFiles);
  // A scan that throws ends the thread, and its replacement starts from a known state.
  parentPort?.on('message', async (request: ScanRequest) => {
    send({ result: await scanPaste(request, yara, ownHosts), wornOut: yara.isWornOut() });
  });
  send({});
} catch (error) {
  if (!isStartupError(error)) throw error;
  send({ badRule: error.message });
}
