import type { Logger } from '../../log/log';
import { repeat } from '../../async/repeat';
import type { Paste, Replica } from '../database';
import { pasteRowQueries } from '../queries/paste-rows';
import type { Pool } from './pool';

const PROBE_EVERY_MS = 120;
const MAX_LAG_MS = 400;

interface Mark {
  /** Whatever the primary had committed by this time lies before `position` in its log. */
  at: number;
  position: bigint;
}

async function positionOf(query: Promise<{ bytes: string | null }[]>): Promise<bigint> {
  return BigInt((await query)[0]?.bytes ?? 0);
}

/** A replica that is read only while it is known to be close behind the primary. */
export class WatchedReplica implements Replica {
  readonly maxLagMs = MAX_LAG_MS;
  readonly findPastes: (ids: string[]) => Promise<Paste[]>;
  private ahead: Mark[] = [];
  private currentAsOf = -Infinity;

  constructor(
    private readonly primary: Pool,
    private readonly replica: Pool,
  ) {
    this.findPastes = pasteRowQueries(replica.prisma, replica.run).findPastes;
  }

  get lagMs(): number {
    return performance.now() - this.currentAsOf;
  }

  watch(log: Logger, signal: AbortSignal): Promise<void> {
    return repeat({ name: 'replica probe', log, signal }, async () => {
      await this.probe();
      return PROBE_EVERY_MS;
    });
  }

  private async probe(): Promise<void> {
    const at = performance.now();
    const position = await positionOf(
      this.primary.prisma.$queryRaw`SELECT (pg_current_wal_flush_lsn() - '0/0')::text AS bytes`,
    );
    // A replica that has been promoted follows nothing, whatever it last replayed.
    const replayed = await positionOf(
      this.replica.prisma
        .$queryRaw`SELECT (pg_last_wal_replay_lsn() - '0/0')::text AS bytes WHERE pg_is_in_recovery()`,
    );
    const marks = [...this.ahead.slice(-100), { at, position }];
    this.currentAsOf = marks.findLast((mark) => mark.position <= replayed)?.at ?? this.currentAsOf;
    this.ahead = marks.filter((mark) => mark.position > replayed);
  }
}
