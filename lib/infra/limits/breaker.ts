import { SECOND } from '@/lib/shared/units/duration';
import type { Logger } from '../log/log';

/** A call that fails sooner than this costs little, and may have failed for a reason of its own. */
const SLOW_MS = 0.9 * SECOND;
const FAILURES_TO_OPEN = 3;
const REST_MS = SECOND;

/** A refusal by the server's own guards. It is not logged each time, since there may be a flood. */
export class Shed extends Error {
  override readonly name = 'Shed';
}

/** After a few time-outs in a row, calls fail at once, except for one a second that tests the way. */
export class Breaker {
  private failures = 0;
  private nextProbeAt = 0;

  constructor(
    readonly name: string,
    private readonly log: Logger,
    private readonly clock = () => performance.now(),
  ) {}

  get isOpen(): boolean {
    return this.failures >= FAILURES_TO_OPEN;
  }

  async call<T>(work: () => Promise<T>): Promise<T> {
    const startedAt = this.clock();
    const isProbe = this.isOpen;
    if (isProbe && startedAt < this.nextProbeAt)
      throw new Shed(`The ${this.name} is not answering.`);
    if (isProbe) this.nextProbeAt = startedAt + REST_MS;
    try {
      const result = await work();
      if (this.isOpen) this.log.info({ dependency: this.name }, 'A dependency is answering again');
      this.failures = 0;
      return result;
    } catch (error) {
      if (this.clock() - startedAt >= SLOW_MS && ++this.failures === FAILURES_TO_OPEN) {
        this.log.error(
          { dependency: this.name, error },
          'A dependency keeps timing out, so calls to it now fail at once',
        );
        this.nextProbeAt = this.clock() + REST_MS;
      }
      throw error;
    }
  }

  /** The same object, with these methods going through the breaker. */
  guard<Target extends object>(target: Target, methods: (keyof Target)[]): Target {
    const guarded = methods.map((name) => {
      const method = target[name] as (...args: unknown[]) => Promise<unknown>;
      return [name, (...args: unknown[]) => this.call(() => method.apply(target, args))];
    });
    return Object.assign(Object.create(target) as Target, Object.fromEntries(guarded)) as Target;
  }
}
