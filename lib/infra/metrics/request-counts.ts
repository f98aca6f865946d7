import { SECOND } from '@/lib/shared/units/duration';
import { counter, type Family, histogram, type Sample } from './family';

/** 300 is among them so that the latency alert rests on no interpolation. */
const BOUNDS_MS = [1, 2.5, 5, 10, 25, 50, 100, 200, 300, 500, 1000, 2500, 10_000, Infinity];
/** `rate` cannot see the first rise of a series that was not there before, so these start at zero. */
const ALWAYS_SHOWN = [200, 500, 503];

/** Plain numbers, since prom-client would hash a set of labels for every request. */
class RouteCounts {
  readonly byStatus = new Map(ALWAYS_SHOWN.map((status) => [status, 0]));
  readonly inBucket = new Float64Array(BOUNDS_MS.length);
  totalMs = 0;

  add(status: number, ms: number): void {
    this.byStatus.set(status, (this.byStatus.get(status) ?? 0) + 1);
    let bucket = 0;
    while (ms > (BOUNDS_MS[bucket] ?? Infinity)) bucket++;
    this.inBucket[bucket] = (this.inBucket[bucket] ?? 0) + 1;
    this.totalMs += ms;
  }
}

function durationsOf(route: string, { inBucket, totalMs }: RouteCounts): Sample[] {
  const part = (suffix: string, value: number, more = {}) => ({
    metricName: `pastewell_request_duration_seconds_${suffix}`,
    labels: { route, ...more },
    value,
  });
  let count = 0;
  const buckets = BOUNDS_MS.map((ms, at) =>
    part('bucket', (count += inBucket[at] ?? 0), { le: ms === Infinity ? '+Inf' : ms / SECOND }),
  );
  return [...buckets, part('sum', totalMs / SECOND), part('count', count)];
}

export class RequestCounts<Route extends string> {
  private readonly routes: Map<Route, RouteCounts>;

  constructor(routes: readonly Route[]) {
    this.routes = new Map(routes.map((route) => [route, new RouteCounts()]));
  }

  add(route: Route, status: number, ms: number): void {
    this.routes.get(route)?.add(status, ms);
  }

  families(): Family[] {
    const routes = [...this.routes];
    return [
      counter(
        'requests_total',
        'Requests that have ended. Status 499 is a client that left before any reply.',
        routes.flatMap(([route, { byStatus }]) =>
          [...byStatus].map(([status, value]) => ({ labels: { route, status }, value })),
        ),
      ),
      histogram(
        'request_duration_seconds',
        'Time from the headers of a request to those of its reply.',
        routes.flatMap(([route, counts]) => durationsOf(route, counts)),
      ),
    ];
  }
}
