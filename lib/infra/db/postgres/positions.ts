// Two ways to tell how far a replica has got. Each is SQL for a number that only grows.
import { errorCode } from '../../system-error';

export interface Positions {
  /** A statement for the primary. Whatever was committed before it ran lies before its result. */
  written: string;
  /** An expression for the replica. A promoted one follows nothing, so there it is null. */
  replayed: string;
}

export const IN_THE_LOG: Positions = {
  written: `SELECT to_json((pg_current_wal_flush_lsn() - '0/0')::text)::text`,
  replayed: `(SELECT pg_last_wal_replay_lsn() - '0/0' WHERE pg_is_in_recovery())`,
};

/**
 * For Aurora, which refuses the functions above. A replica shows commits in their order, so one that
 * has a beat has all that came before it. The clock keeps the count ahead of any that a failover lost.
 */
export const BY_HEARTBEAT: Positions = {
  written: `INSERT INTO markers (name, value)
    VALUES ('heartbeat', (extract(epoch FROM clock_timestamp()) * 1e6)::bigint::text)
    ON CONFLICT (name) DO UPDATE
    SET value = greatest(markers.value::bigint + 1, excluded.value::bigint)::text
    RETURNING to_json(value)::text`,
  replayed: `(SELECT value::numeric FROM markers WHERE name = 'heartbeat' AND pg_is_in_recovery())`,
};

/** Not supported, not at this wal_level, not there, and not permitted. */
const REFUSALS = ['0A000', '55000', '42883', '42501'];

export const refusesLogPositions = (error: unknown) => REFUSALS.includes(errorCode(error) ?? '');
