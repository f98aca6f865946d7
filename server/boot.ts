import { inspect } from 'node:util';
import { openScanners } from '@/lib/abuse/open-scanners';
import { saveStatistics } from '@/lib/abuse/statistics';
import { renewSetupLink } from '@/lib/accounts/one-time-links';
import { runAlerts } from '@/lib/health/alerts/alerter';
import { shareTable } from '@/lib/http/next-mount';
import { describeApi } from '@/lib/http/openapi/describe';
import { ROUTES } from '@/lib/http/table';
import { answerUnderNext } from '@/lib/http/under-next';
import type { Config } from '@/lib/infra/config/config';
import { loadConfig } from '@/lib/infra/config/load-config';
import { configWarnings } from '@/lib/infra/config/warnings';
import { limitV8Memory } from '@/lib/infra/limits/v8-memory';
import { createLogger } from '@/lib/infra/log/log';
import { openServices } from '@/lib/wiring/open-services';
import { announceServer } from '@/lib/infra/data-dir/running-server';
import { type Services, shareServices } from '@/lib/services';
import { isStartupError } from '@/lib/infra/startup-error';
import { refuseUnfinishedRestore } from '@/lib/infra/data-dir/unfinished-restore';
import { runJobs } from '@/lib/jobs/runner';
import { undoAllDoubtfulViews } from '@/lib/pastes/doubtful-views';
import { sendConsoleToLog } from './console-to-log';
import { startMonitoring } from './monitoring';
import { receiveAllRequests } from './reception';

/** Neither is a reason not to start: a server with a full disk still has pastes to serve. */
async function introduce(services: Services): Promise<void> {
  try {
    if (!services.config.postgres) await announceServer(services);
    const setup = await renewSetupLink(services);
    // On standard error and not in the log, which is shipped and kept.
    if (setup) process.stderr.write(`There is no admin yet. To become one, open ${setup.url}\n`);
  } catch (error) {
    services.log.error(
      { error },
      'The setup link, or the file by which operator commands find this server, could not be written',
    );
  }
}

/** Everything but HTTP: opens the stores, migrates and starts the jobs. */
export async function boot(config: Config) {
  limitV8Memory();
  const log = createLogger(config.logLevel);
  if (!config.development) sendConsoleToLog(log);
  for (const warning of configWarnings(config)) log.warn(warning);

  const { services, close } = await openServices(config, log);
  await refuseUnfinishedRestore(services.db);
  const scanners = (services.abuse.scanners = await openScanners(services));
  shareServices(services);
  shareTable({ answer: answerUnderNext, describe: () => describeApi(ROUTES, config) });
  const { reception, scrape } = startMonitoring(services);
  services.scrapeMetrics = scrape;
  if (!config.readOnly) await introduce(services);
  const inngest =
    config.inngest && config.role !== 'web'
      ? (await import('@/inngest/queue')).connectInngest(services, config.inngest)
      : null;
  services.queue = inngest?.queue ?? null;
  const jobs = Promise.all([runJobs(services), runAlerts(services), inngest?.keepRegistered()]);

  return {
    services,
    reception,
    /** Stops the jobs, then closes the stores. */
    async close() {
      services.shutdown.abort();
      await jobs;
      await undoAllDoubtfulViews(services).catch((error: unknown) => {
        log.error({ error }, 'A view that no reader received could not be given back');
      });
      if (!config.readOnly) await saveStatistics(services).catch(() => {});
      await scanners.own.close();
      await close();
    },
  };
}

export function exitWith(error: unknown): never {
  const reason = isStartupError(error) ? error.message : inspect(error);
  process.stderr.write(`Pastewell cannot start. ${reason}\n`);
  process.exit(1);
}

export async function bootOrExit(): Promise<void> {
  try {
    receiveAllRequests((await boot(loadConfig())).reception);
  } catch (error) {
    exitWith(error);
  }
}
