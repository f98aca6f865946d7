import type { Infrastructure } from '@/lib/infra/infrastructure';
import type { JobServices } from '@/lib/jobs/services';
import { Probes } from './probes';
import { ProxyWatch } from './proxy-watch';

export interface HealthState {
  startedAt: number;
  probes: Probes;
  proxies: ProxyWatch;
  /** Why the last alert was not delivered. */
  alertFailure: string | null;
}

export function healthState(parts: Pick<Infrastructure, 'config' | 'log' | 'now'>): HealthState {
  return {
    startedAt: parts.now(),
    probes: new Probes(),
    proxies: new ProxyWatch(parts),
    alertFailure: null,
  };
}

export type HealthServices = Infrastructure & JobServices & { health: HealthState };
