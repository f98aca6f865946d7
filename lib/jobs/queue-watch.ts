import { MINUTE } from '@/lib/shared/units/duration';
import type { AbuseServices } from '@/lib/abuse/services';

/** When a worker last ran a job because the queue did not, in ISO form. */
export const OVERDUE_MARKER = 'queue overdue';
/** When the queue's schedule last called any worker. */
const TICK_MARKER = 'queue tick';

/** How long the queue has to start a job that is due. */
export const PATIENCE_MS = 3 * MINUTE;
/** How often the queue's schedule calls. Each call counts against a plan's monthly runs. */
export const TICK_MS = 5 * MINUTE;

const STAND_IN_FOR_MS = 10 * MINUTE;
const MARK_EVERY_MS = MINUTE;
/** Runs that are closer together than this belong to one outage, which is logged once. */
const SAME_OUTAGE_MS = 30 * MINUTE;

/** Knows whether the queue is doing its work, and tells the operator when it is not. */
export class QueueWatch {
  /** Since when this worker has been up, with a database that a call could use. */
  private readySince: number;
  private gaveUpAt = -Infinity;
  private markedAt = -Infinity;

  constructor(private readonly services: Pick<AbuseServices, 'db' | 'log' | 'now'>) {
    this.readySince = services.now();
  }

  /** For a while after the queue has left one event waiting, no other waits for it. */
  get ignoresEvents(): boolean {
    return this.since(this.gaveUpAt) < STAND_IN_FOR_MS;
  }

  noteDatabaseFault(): void {
    this.readySince = this.services.now();
  }

  /** How much of the time since `time` the queue is to blame for. */
  timeGivenSince(time: number): number {
    return Math.min(this.since(time), this.since(this.readySince));
  }

  noteEventIgnored(): void {
    this.gaveUpAt = this.services.now();
  }

  noteEventCall(): void {
    this.gaveUpAt = -Infinity;
  }

  /** In the database, since each tick reaches only one of the workers. */
  async noteTick(): Promise<void> {
    await this.write(TICK_MARKER);
  }

  async missesTicks(): Promise<boolean> {
    const tickedAt = Date.parse((await this.services.db.readMarker(TICK_MARKER)) ?? '') || 0;
    return this.timeGivenSince(tickedAt) >= TICK_MS + PATIENCE_MS;
  }

  /** Records that this worker is running a job in the queue's place. */
  async noteStandIn(): Promise<void> {
    const { log, now } = this.services;
    const sinceMs = this.since(this.markedAt);
    if (sinceMs < MARK_EVERY_MS) return;
    this.markedAt = now();
    if (sinceMs >= SAME_OUTAGE_MS) {
      log.warn(
        'Inngest is not starting jobs, so this instance runs them itself. Check that Inngest is up, is within its plan, and can reach INNGEST_SERVE_ORIGIN',
      );
    }
    await this.write(OVERDUE_MARKER).catch((error: unknown) =>
      log.error({ error }, 'The overdue queue could not be recorded'),
    );
  }

  private write(marker: string): Promise<void> {
    return this.services.db.writeMarker(marker, new Date(this.services.now()).toISOString());
  }

  /** A time in the future was taken from a clock that has since been put right. */
  private since(time: number): number {
    return Math.abs(this.services.now() - time);
  }
}
