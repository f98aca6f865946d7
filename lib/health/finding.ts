// A finding goes to the admin overview and to a chat channel, so its message holds no paste's id,
// no secret, and no text from a visitor or from another service.
import type { Finding, ServiceHealth } from '@/lib/shared/api/health-types';

export type Problem = Omit<Finding, 'key'>;

export const critical = (message: string): Problem => ({ level: 'critical', message });
export const warning = (message: string): Problem => ({ level: 'warning', message });
export const notice = (message: string): Problem => ({ level: 'notice', message });

export const SEVERITY: Record<Finding['level'], number> = { notice: 0, warning: 1, critical: 2 };

export const RUN_CHECK = 'Run "pastewell check" to see what to fix.';

/** The problems that there are, each under its key. */
export function findingsOf(problems: Record<string, Problem | null | false>): Finding[] {
  return Object.entries(problems).flatMap(([key, problem]) => (problem ? { key, ...problem } : []));
}

export interface CheckedService {
  key: string;
  name: string;
  result: Problem | Exclude<ServiceHealth['state'], 'failing'>;
}
