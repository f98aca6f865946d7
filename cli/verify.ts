import { type Finding, verifyStep, type VerifyStep } from '@/lib/backup/verify';
import { loadConfig } from '@/lib/infra/config/load-config';
import { say } from './client/terminal';
import { Failure } from './failure';
import { operateInSteps } from './operator';
import { counted, statusLine } from './status-line';

/** The replica is filled after a paste is made, and may have been added long after. */
const isUncopied = ({ store, fault }: Finding) => store === 'replica' && fault === 'missing';

export async function verify({ dryRun = false }: { dryRun?: boolean }): Promise<void> {
  const status = statusLine();
  const totals = { checked: 0, copied: 0, repaired: 0, bad: 0 };

  function report(finding: Finding) {
    if (finding.repaired && isUncopied(finding)) return void totals.copied++;
    totals[finding.repaired ? 'repaired' : 'bad']++;
    status.clear();
    const { key, store, fault, repaired } = finding;
    console.log([key, store, fault, repaired ? 'repaired' : 'not repaired'].join('\t'));
  }

  await operateInSteps(loadConfig(), 'verify', verifyStep, async (step) => {
    for (let after: string | null = ''; after !== null;) {
      const { checked, findings, next }: VerifyStep = await step({ after, dryRun });
      totals.checked += checked;
      findings.forEach(report);
      status.show(`Checked ${counted(totals.checked, 'body', 'bodies')}`);
      after = next;
    }
  }).finally(status.clear);

  const { checked, copied, repaired, bad } = totals;
  say(`Checked ${counted(checked, 'body', 'bodies')}.`);
  if (copied > 0) say(`Copied ${copied.toLocaleString('en')} to the replica bucket.`);
  if (repaired + bad === 0) return;
  throw new Failure(
    `Found ${counted(repaired + bad, 'bad copy', 'bad copies')}, and repaired ${repaired.toLocaleString('en')}.`,
  );
}
