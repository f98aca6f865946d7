import { type CheckStep, checkDatabase } from '@/lib/backup/check-database';
import { type Finding, verifyStep, type VerifyStep } from '@/lib/backup/verify';
import { loadConfig } from '@/lib/infra/config/load-config';
import { countOf } from '@/lib/shared/units/count';
import { say } from './client/terminal';
import { Failure } from './failure';
import { operate, stepThrough } from './operator';
import { statusLine } from './status-line';
import { readSteps, verifyDatabase } from './verify-database';

type Step = (input: Parameters<typeof verifyStep>[1]) => Promise<VerifyStep>;

export async function verify({ dryRun = false }: { dryRun?: boolean }): Promise<void> {
  const config = loadConfig();
  const status = statusLine();
  const totals = { checked: 0, checksummed: 0, uncopied: 0, repaired: 0, bad: 0 };

  function report({ key, store, fault, repaired }: Finding) {
    // A copy that was tried and could not be made is a fault.
    if (fault === 'uncopied' && (repaired || dryRun)) return void totals.uncopied++;
    totals[repaired ? 'repaired' : 'bad']++;
    status.clear();
    console.log([key, store, fault, repaired ? 'repaired' : 'not repaired'].join('\t'));
  }

  async function checkAll(databaseSteps: AsyncIterable<CheckStep>, step: Step) {
    const rowless = await verifyDatabase(config, databaseSteps);
    for (let after: string | null = ''; after !== null;) {
      const { checked, checksummed, findings, next }: VerifyStep = await step({ after, dryRun });
      totals.checked += checked;
      totals.checksummed += checksummed;
      findings.forEach(report);
      status.show(`Checked ${countOf(totals.checked, 'body', 'bodies')}`);
      after = next;
    }
    return rowless;
  }

  const rowless = await operate(config, {
    directly: (services) =>
      checkAll(checkDatabase(services), (input) => verifyStep(services, input)),
    throughServer: async (ask) =>
      checkAll(readSteps(await ask('/api/operator/check-database')), stepThrough(ask, 'verify')),
  }).finally(status.clear);

  const { checked, checksummed, uncopied, repaired, bad } = totals;
  say(`Checked ${countOf(checked, 'body', 'bodies')}.`);
  if (checksummed > 0) say(`Added block checksums to ${countOf(checksummed, 'file', 'files')}.`);
  if (uncopied > 0) {
    say(
      `${dryRun ? 'Would copy' : 'Copied'} ${uncopied.toLocaleString('en')} to the replica bucket.`,
    );
  }
  const failures = [];
  if (repaired + bad > 0) {
    failures.push(
      `Found ${countOf(repaired + bad, 'bad copy', 'bad copies')}, and repaired ${repaired.toLocaleString('en')}.`,
    );
  }
  if (rowless > 0) {
    failures.push(
      `Found ${countOf(rowless, 'body', 'bodies')} with no row in the database. A crash while saving a paste can leave a few, ` +
        'which the orphans job erases. Otherwise the database has lost pastes: restore a backup.',
    );
  }
  if (failures.length > 0) throw new Failure(failures.join('\n'));
}
