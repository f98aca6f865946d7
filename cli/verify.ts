import { type Finding, verifyStep, type VerifyStep } from '@/lib/backup/verify';
import { loadConfig } from '@/lib/infra/config/load-config';
import { countOf } from '@/lib/shared/units/count';
import { say } from './client/terminal';
import { Failure } from './failure';
import { operateInSteps } from './operator';
import { statusLine } from './status-line';

export async function verify({ dryRun = false }: { dryRun?: boolean }): Promise<void> {
  const status = statusLine();
  const totals = { checked: 0, uncopied: 0, repaired: 0, bad: 0 };

  function report({ key, store, fault, repaired }: Finding) {
    // A copy that was tried and could not be made is a fault.
    if (fault === 'uncopied' && (repaired || dryRun)) return void totals.uncopied++;
    totals[repaired ? 'repaired' : 'bad']++;
    status.clear();
    console.log([key, store, fault, repaired ? 'repaired' : 'not repaired'].join('\t'));
  }

  await operateInSteps(loadConfig(), 'verify', verifyStep, async (step) => {
    for (let after: string | null = ''; after !== null;) {
      const { checked, findings, next }: VerifyStep = await step({ after, dryRun });
      totals.checked += checked;
      findings.forEach(report);
      status.show(`Checked ${countOf(totals.checked, 'body', 'bodies')}`);
      after = next;
    }
  }).finally(status.clear);

  const { checked, uncopied, repaired, bad } = totals;
  say(`Checked ${countOf(checked, 'body', 'bodies')}.`);
  if (uncopied > 0) {
    say(
      `${dryRun ? 'Would copy' : 'Copied'} ${uncopied.toLocaleString('en')} to the replica bucket.`,
    );
  }
  if (repaired + bad === 0) return;
  throw new Failure(
    `Found ${countOf(repaired + bad, 'bad copy', 'bad copies')}, and repaired ${repaired.toLocaleString('en')}.`,
  );
}
