import { undoExpiriesStep, type UndoStep } from '@/lib/backup/undo-expiries';
import { loadConfig } from '@/lib/infra/config/load-config';
import { countOf } from '@/lib/shared/units/count';
import { parseDuration } from '@/lib/shared/units/duration';
import { say } from './client/terminal';
import { Failure } from './failure';
import { operateInSteps } from './operator';
import { statusLine } from './status-line';

export async function undoExpiries(time: string, { dryRun = false }: { dryRun?: boolean }) {
  const jump = parseDuration(time);
  if ('problem' in jump) throw new Failure(`time: ${jump.problem}`, 'usage');
  if (jump.ms === 0)
    throw new Failure('time: expected a duration above zero, such as 3h.', 'usage');

  const status = statusLine();
  let total = 0;
  const summary = () => `${dryRun ? 'Would bring' : 'Brought'} back ${countOf(total, 'paste')}.`;
  await operateInSteps(loadConfig(), 'undo-expiries', undoExpiriesStep, async (step) => {
    let after: UndoStep['next'] = null;
    do {
      const { revived, next }: UndoStep = await step({ byMs: jump.ms, after, dryRun });
      total += revived;
      status.show(summary());
      after = next;
    } while (after);
  }).finally(status.clear);
  say(summary());
}
