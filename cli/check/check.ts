// `pastewell check`: tries each configured service as the site will, and changes nothing of the site's.
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { loadConfig } from '@/lib/infra/config/load-config';
import { configWarnings } from '@/lib/infra/config/warnings';
import { createLogger } from '@/lib/infra/log/log';
import { reasonOf } from '@/lib/infra/system-error';
import { countOf } from '@/lib/shared/units/count';
import { MINUTE } from '@/lib/shared/units/duration';
import { printableLine, say } from '../client/terminal';
import { Failure } from '../failure';
import { buckets } from './buckets';
import { cdn } from './cdn';
import { dataFolder } from './data-folder';
import { messaging } from './messaging';
import { postgres } from './postgres';
import { publicUrls } from './public-urls';
import { redis } from './redis';
import { scanners } from './scanners';
import { signIn } from './sign-in';
import type { Outcome, Site, Trial } from './trial';

const TIME_LIMIT_MS = MINUTE;

const settings = ({ config }: Site): Trial[] => [
  { name: 'Settings', run: async () => ({ note: 'They are valid.', warnings: configWarnings(config) }) },
];

const PARTS = [settings, dataFolder, postgres, buckets, redis, publicUrls, cdn, messaging, signIn, scanners];

async function outcomeOf({ run }: Trial): Promise<Outcome> {
  let limit: AbortSignal | undefined;
  try {
    return await withTimeLimit(TIME_LIMIT_MS, [], (signal) => run((limit = signal)));
  } catch (error) {
    const late = 'It did not answer within a minute. Check its host and port, and any firewall.';
    return { note: '', problems: [limit?.aborted ? late : reasonOf(error)] };
  }
}

export async function check({ mailTo }: { mailTo?: string }): Promise<void> {
  const site = { config: loadConfig(), log: createLogger('silent', process.stderr), mailTo };
  const trials = PARTS.flatMap((part) => part(site));
  const width = Math.max(...trials.map(({ name }) => name.length));
  const running = trials.map((trial) => ({ name: trial.name, outcome: outcomeOf(trial) }));
  const counts = { problems: 0, warnings: 0 };

  for (const { name, outcome } of running) {
    const print = (level: string, text: string) =>
      console.log(`${level.padEnd(7)}  ${name.padEnd(width)}  ${printableLine(text)}`);
    const { note, problems = [], warnings = [] } = await outcome;
    if (problems.length + warnings.length === 0) print('ok', note);
    for (const text of problems) print('FAILED', text);
    for (const text of warnings) print('warning', text);
    counts.problems += problems.length;
    counts.warnings += warnings.length;
  }

  const summary = `Found ${countOf(counts.problems, 'problem')} and ${countOf(counts.warnings, 'warning')}.`;
  if (counts.problems > 0) throw new Failure(summary);
  say(counts.warnings > 0 ? summary : 'Everything works.');
}
