import { AggregatorRegistry, collectDefaultMetrics, Registry } from 'prom-client';
import type { Family } from './family';

/** Gauges with the names of counters, which promtool rejects. Each has a twin without the suffix. */
const MISNAMED = /^nodejs_active_\w+_total$/;

/** Starts watching the process, and returns what writes Prometheus's text format. */
export function createExposition(): (families: Family[]) => Promise<string> {
  const register = new Registry();
  collectDefaultMetrics({ register });
  for (const { name } of register.getMetricsAsArray()) {
    if (MISNAMED.test(name)) register.removeSingleMetric(name);
  }

  return async (families) => {
    const ours = AggregatorRegistry.aggregate([families.filter(({ values }) => values.length > 0)]);
    return `${await ours.metrics()}\n${await register.metrics()}`;
  };
}
