import { Inngest } from 'inngest';
import type { Config } from '@/lib/infra/config/config';
import type { InngestConfig } from '@/lib/infra/config/stack-config';
import type { Logger } from '@/lib/infra/log/log';
import { SECOND } from '@/lib/shared/units/duration';

const CALL_TIMEOUT_MS = 10 * SECOND;

export function createClient(
  { config, log }: { config: Config; log: Logger },
  { eventKey, signingKey, baseUrl }: InngestConfig,
) {
  return new Inngest({
    id: 'pastewell',
    eventKey,
    signingKey,
    baseUrl,
    // INNGEST_DEV turns off the checking of signatures, so it counts only under `npm run dev`.
    isDev: config.development ? undefined : false,
    checkpointing: false,
    // It would log every refused signature and failed run. The failures are logged by the jobs.
    logger: log.child({}, { level: config.logLevel === 'debug' ? 'debug' : 'silent' }),
    fetch: (input, init) => fetch(input, { ...init, signal: AbortSignal.timeout(CALL_TIMEOUT_MS) }),
  });
}
