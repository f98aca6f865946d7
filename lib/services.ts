import type { BackupServices } from './backup/services';
import type { HealthServices } from './health/services';
import type { Infrastructure } from './infra/infrastructure';
import type { JobServices } from './jobs/services';

interface HttpState {
  /** Requests are checked before they reach Next. Under plain `next start` the middleware does that. */
  hasNextGate: boolean;
  /** Prometheus text. Null in a process that serves no HTTP. */
  scrapeMetrics: (() => Promise<string>) | null;
}

/** What all the features take, put together. Only HTTP and the entry points are given the whole. */
export type Services = Infrastructure & JobServices & BackupServices & HealthServices & HttpState;

// The server, the middleware and Next's routes are separate bundles in one process.
const shared = globalThis as { pastewellServices?: Services };

export function shareServices(services: Services): void {
  shared.pastewellServices = services;
}

export function hasServices(): boolean {
  return shared.pastewellServices !== undefined;
}

export function getServices(): Services {
  if (!shared.pastewellServices) throw new Error('Pastewell has not started.');
  return shared.pastewellServices;
}
