import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { CheckStep } from '@/lib/backup/check-database';
import type { Config } from '@/lib/infra/config/config';
import { AFTER_DAMAGE } from '@/lib/infra/db/embedded/damage';
import { countOf } from '@/lib/shared/units/count';
import { say } from './client/terminal';
import { Failure } from './failure';
import { statusLine } from './status-line';

const ON_POSTGRES =
  'If only an index is damaged, rebuild it with REINDEX. Otherwise recover Postgres from a backup.';

/** The steps that a running server sends, one on each line. */
export async function* readSteps(reply: Readable): AsyncIterable<CheckStep> {
  try {
    for await (const line of createInterface({ input: reply })) yield JSON.parse(line) as CheckStep;
  } catch {
    throw new Failure(
      'The server stopped the check before it finished. See its log for the reason.',
    );
  }
}

/** Prints what is found, and returns how many bodies have no row. A damaged table ends the command. */
export async function verifyDatabase({ postgres }: Config, steps: AsyncIterable<CheckStep>) {
  const status = statusLine();
  const totals = { tables: 0, damaged: 0, shallow: 0, listed: 0, rowless: 0 };
  const print = (...fields: string[]) => (status.clear(), console.log(fields.join('\t')));

  try {
    for await (const step of steps) {
      if ('skipped' in step) {
        say(
          'Skipped the tables and indexes, which Citus keeps on its workers. Run pg_amcheck on each.',
        );
      } else if ('table' in step) {
        totals.tables++;
        if (step.faults.length > 0) totals.damaged++;
        if (!step.thorough) totals.shallow++;
        for (const fault of step.faults) print(step.table, 'database', 'damaged', fault);
        status.show(`Checked ${countOf(totals.tables, 'table')}`);
      } else {
        totals.listed += step.listed;
        totals.rowless += step.rowless.length;
        for (const key of step.rowless) print(key, 'home', 'no row', 'not repaired');
        status.show(`Looked up ${countOf(totals.listed, 'body', 'bodies')} in the database`);
      }
    }
  } finally {
    status.clear();
  }

  if (totals.shallow > 0) {
    say(
      'Only the primary key indexes were checked. To check every index, run this as a role that may use the amcheck extension.',
    );
  }
  if (totals.damaged > 0) {
    throw new Failure(
      `Found ${countOf(totals.damaged, 'damaged table')}, so the bodies were not checked. ${postgres ? ON_POSTGRES : AFTER_DAMAGE}`,
    );
  }
  return totals.rowless;
}
