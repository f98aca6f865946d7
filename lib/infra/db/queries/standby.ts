import { refusesLogPositions } from '../postgres/positions';
import type { RunStatement } from '../statement';

/** The last commit replayed also grows old when there are no more commits. */
const LAG = `
  SELECT to_json(CASE
    WHEN EXISTS (SELECT FROM pg_stat_wal_receiver)
      AND pg_last_wal_replay_lsn() >= pg_last_wal_receive_lsn() THEN 0
    ELSE extract(epoch FROM
      now() - coalesce(pg_last_xact_replay_timestamp(), pg_postmaster_start_time()))
  END::float8)::text WHERE pg_is_in_recovery()`;

export function standbyQueries(run: RunStatement) {
  return {
    /** Null on a primary, and on a standby that will not say, as Aurora's will not. */
    async standbyLagSeconds(): Promise<number | null> {
      const [seconds = null] = await run<number>(LAG).catch((error: unknown) => {
        if (refusesLogPositions(error)) return [];
        throw error;
      });
      return seconds;
    },
  };
}
