import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';
import { repeat } from '../../async/repeat';
import type { Logger } from '../../log/log';
import { isStartupError, StartupError } from '../../startup-error';
import { errorCode, reasonOf } from '../../system-error';
import type { Paste, Replica } from '../database';
import { pasteRowQueries } from '../queries/paste-rows';
import { connectionAdvice, type UrlSetting } from './connection-errors';
import type { Pool } from './pool';
import { BY_HEARTBEAT, IN_THE_LOG, type Positions, refusesLogPositions } from './positions';

const PROBE_EVERY_MS = 120;
const RETRY_EVERY_MS = SECOND;
const MAX_LAG_MS = 400;
/** A restart or a burst of writes is over by then, and is no problem to report. */
const PATIENCE_MS = 30 * SECOND;

const BEHIND = `The replica in DATABASE_REPLICA_URL stays over ${MAX_LAG_MS / SECOND} s behind, so it is not read. Check that it is streaming from the primary, and its load.`;
const NOT_A_STANDBY =
  'DATABASE_REPLICA_URL names a server that is not a standby, so it is not read. Name a streaming replica of DATABASE_URL, or unset it.';
const OTHER_DATABASE =
  "DATABASE_REPLICA_URL does not hold this site's database, so it is not read. Name the same database as DATABASE_URL does, on a replica that has caught up.";
const NOT_PERMITTED =
  'The user in DATABASE_REPLICA_URL may not read the tables, so the replica is not read. Use the same user as in DATABASE_URL.';
const CANNOT_MEASURE =
  'The lag of DATABASE_REPLICA_URL cannot be measured here without writing, so it is not read. Unset it where READ_ONLY is set.';

/** It reads from pastes only to fail if that is not permitted. */
const IDENTITY =
  'SELECT to_json(id)::text FROM installation WHERE NOT EXISTS (SELECT FROM pastes WHERE false)';

interface Mark {
  /** Whatever the primary had committed by this time lies before `position`. */
  at: number;
  position: bigint;
}

const NO_MARK: Mark = { at: -Infinity, position: 0n };

function failure(setting: UrlSetting): (error: unknown) => never {
  return (error) => {
    throw new StartupError(connectionAdvice(error, setting), { cause: error });
  };
}

/** A replica that is read only while it is known to be close behind the primary. */
export class WatchedReplica implements Replica {
  readonly maxLagMs = MAX_LAG_MS;
  readonly findPastes: (ids: string[]) => Promise<Paste[]>;
  problem: string | null = null;
  private positions = IN_THE_LOG;
  private ahead: Mark[] = [];
  private passed = NO_MARK;

  constructor(
    private readonly primary: Pool,
    private readonly replica: Pool,
    private readonly options: { readOnly?: boolean; patienceMs?: number } = {},
  ) {
    // One address may lead to several replicas, as Aurora's reader endpoint does. So each read checks
    // its own, and one that is behind the probed one finds nothing, which leaves it to the primary.
    this.findPastes = pasteRowQueries(replica.prisma, (text, ...values) =>
      replica.run(
        `SELECT * FROM (${text}) found WHERE ${this.positions.replayed} >= $${values.length + 1}::numeric`,
        ...values,
        `${this.passed.position}`,
      ),
    ).findPastes;
  }

  get lagMs(): number {
    return performance.now() - this.passed.at;
  }

  private get isInUse(): boolean {
    return this.lagMs <= MAX_LAG_MS;
  }

  watch(log: Logger, signal: AbortSignal): Promise<void> {
    const { patienceMs = PATIENCE_MS } = this.options;
    const began = performance.now();
    return repeat({ name: 'replica probe', log, signal }, async () => {
      const fault = await this.probe().then(() => null, reasonOf);
      const isOverdue = Math.min(this.lagMs, performance.now() - began) > patienceMs;
      // A fault in one that has never been read is most likely in its URL, and waiting will not fix it.
      const isMisconfigured = fault !== null && this.passed === NO_MARK;
      if (this.isInUse) this.report(null, log);
      else if (isOverdue || isMisconfigured) this.report(fault ?? BEHIND, log);
      return fault === null ? PROBE_EVERY_MS : RETRY_EVERY_MS;
    });
  }

  async requireStandby(): Promise<void> {
    const [isStandby] = await this.replica
      .run<boolean>('SELECT to_json(pg_is_in_recovery())::text')
      .catch(failure('DATABASE_REPLICA_URL'));
    if (!isStandby) throw new StartupError(NOT_A_STANDBY);
  }

  async requireInUse(withinMs: number): Promise<void> {
    const deadline = performance.now() + withinMs;
    for (await this.probe(); !this.isInUse; await this.probe()) {
      if (performance.now() > deadline) throw new StartupError(BEHIND);
      await sleep(PROBE_EVERY_MS);
    }
  }

  private report(problem: string | null, log: Logger): void {
    if (problem === this.problem) return;
    this.problem = problem;
    if (problem === null) log.info('The replica is being read');
    else log.error(problem);
  }

  /** Whatever it throws says what to do. */
  private async probe(): Promise<void> {
    if (!this.isInUse) {
      await this.requireStandby();
      await this.requireSameDatabase();
    }
    await this.measure().catch((error: unknown) => {
      const isRefused = isStartupError(error) && refusesLogPositions(error.cause);
      if (!isRefused || this.positions === BY_HEARTBEAT) throw error;
      if (this.options.readOnly) throw new StartupError(CANNOT_MEASURE);
      this.measureBy(BY_HEARTBEAT);
      // In a failover DATABASE_URL can lead to a standby for a while, which refuses both.
      return this.measure().catch((other: unknown) => {
        this.measureBy(IN_THE_LOG);
        throw other;
      });
    });
  }

  private measureBy(positions: Positions): void {
    [this.positions, this.ahead, this.passed] = [positions, [], NO_MARK];
  }

  private async requireSameDatabase(): Promise<void> {
    const [ours] = await this.primary.run<string>(IDENTITY).catch(failure('DATABASE_URL'));
    const [theirs] = await this.replica.run<string>(IDENTITY).catch((error: unknown) => {
      if (errorCode(error) === '42501') throw new StartupError(NOT_PERMITTED);
      // It has no such table.
      return errorCode(error) === '42P01' ? [] : failure('DATABASE_REPLICA_URL')(error);
    });
    if (theirs !== ours) throw new StartupError(OTHER_DATABASE);
  }

  private async measure(): Promise<void> {
    const at = performance.now();
    const [written] = await this.primary
      .run<string>(this.positions.written)
      .catch(failure('DATABASE_URL'));
    const [found] = await this.replica
      .run<string | null>(`SELECT to_json(${this.positions.replayed}::text)::text`)
      .catch(failure('DATABASE_REPLICA_URL'));
    if (!written) return;
    const replayed = BigInt(found ?? 0);
    const marks = [...this.ahead.slice(-100), { at, position: BigInt(written) }];
    this.passed = marks.findLast((mark) => mark.position <= replayed) ?? this.passed;
    this.ahead = marks.filter((mark) => mark.position > replayed);
  }
}
