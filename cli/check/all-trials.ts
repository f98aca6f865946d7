import { withTimeLimit } from '@/lib/infra/async/time-limit';
import { configWarnings } from '@/lib/infra/config/warnings';
import { reasonOf } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';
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

const TIME_LIMIT_MS = 30 * SECOND;

const settings = ({ config }: Site): Trial[] => [
  {
    name: 'Settings',
    run: async () => ({ note: 'They are valid.', warnings: configWarnings(config) }),
  },
];

const PARTS = [
  settings,
  dataFolder,
  postgres,
  buckets,
  redis,
  publicUrls,
  cdn,
  messaging,
  signIn,
  scanners,
];

async function outcomeOf({ run }: Trial): Promise<Required<Outcome>> {
  let limit: AbortSignal | undefined;
  try {
    const outcome = await withTimeLimit(TIME_LIMIT_MS, [], (signal) => run((limit = signal)));
    const { note, problems = [], warnings = [] } = outcome;
    return { note, problems, warnings };
  } catch (error) {
    const late = `It did not answer within ${TIME_LIMIT_MS / SECOND} seconds. Check its state, its host and port, and any firewall.`;
    return { note: '', problems: [limit?.aborted ? late : reasonOf(error)], warnings: [] };
  }
}

/** Starts them all at once, so that a service which hangs delays no other. */
export function startTrials(site: Site) {
  const trials = PARTS.flatMap((part) => part(site));
  return trials.map((trial) => ({ name: trial.name, outcome: outcomeOf(trial) }));
}
