import { inspect } from 'node:util';
import type { Config } from '@/lib/infra/config/config';
import { loadConfig } from '@/lib/infra/config/load-config';
import { configWarnings } from '@/lib/infra/config/warnings';
import { createLogger } from '@/lib/infra/log';
import { openServices } from '@/lib/infra/open-services';
import { type Services, shareServices } from '@/lib/infra/services';
import { isStartupError } from '@/lib/infra/startup-error';
import { runJobs } from '@/lib/jobs/runner';
import { undoAllDoubtfulBurns } from '@/lib/pastes/doubtful-burns';
import { sendConsoleToLog } from './console-to-log';

export interface Booted {
  services: Services;
  /** Stops the jobs, then closes the stores. */
  close(): Promise<void>;
}

/** Everything but HTTP: opens the stores, migrates and starts the jobs. */
export async function boot(config: Config): Promise<Booted> {
  const log = createLogger(config.logLevel);
  if (!config.development) sendConsoleToLog(log);
  for (const warning of configWarnings(config)) log.warn(warning);

  const { services, close } = await openServices(config, log);
  shareServices(services);
  const jobs = runJobs(services);

  return {
    services,
    async close() {
      services.shutdown.abort();
      await jobs;
      await undoAllDoubtfulBurns(services).catch((error: unknown) => {
        log.error({ error }, 'A burn that reached no reader could not be taken back');
      });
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
    await boot(loadConfig());
  } catch (error) {
    exitWith(error);
  }
}
