// `pastewell check`: tries each configured service as the site will, and changes nothing of the site's.
import { loadConfig } from '@/lib/infra/config/load-config';
import { createLogger } from '@/lib/infra/log/log';
import { countOf } from '@/lib/shared/units/count';
import { SECOND } from '@/lib/shared/units/duration';
import { printableLine, say } from '../client/terminal';
import { Failure } from '../failure';
import { startTrials } from './all-trials';

export async function check({ mailTo }: { mailTo?: string }): Promise<void> {
  const site = { config: loadConfig(), log: createLogger('silent', process.stderr), mailTo };
  const trials = startTrials(site);
  const width = Math.max(...trials.map(({ name }) => name.length));
  const counts = { problems: 0, warnings: 0 };

  for (const { name, outcome } of trials) {
    const print = (level: string, text: string) =>
      console.log(`${level.padEnd(7)}  ${name.padEnd(width)}  ${printableLine(text)}`);
    const { note, problems, warnings } = await outcome;
    if (problems.length + warnings.length === 0) print('ok', note);
    for (const text of problems) print('FAILED', text);
    for (const text of warnings) print('warning', text);
    counts.problems += problems.length;
    counts.warnings += warnings.length;
  }

  // A connection to a service that has frozen would keep the process alive.
  setTimeout(() => process.exit(), SECOND).unref();
  const summary = `Found ${countOf(counts.problems, 'problem')} and ${countOf(counts.warnings, 'warning')}.`;
  if (counts.problems > 0) throw new Failure(summary);
  say(counts.warnings > 0 ? summary : 'Everything works.');
}
