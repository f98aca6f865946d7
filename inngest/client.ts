import { Inngest } from 'inngest';
import type { Config } from '@/lib/infra/config/config';
import type { InngestConfig } from '@/lib/infra/config/stack-config';
import type { Logger } from '@/lib/infra/log/log';
import { errorCode } from '@/lib/infra/system-error';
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

export function unreachable(error: unknown): Error {
  const { name, cause } = error instanceof Error ? error : new Error();
  const reason = name === 'TimeoutError' ? 'no answer in time' : (errorCode(cause) ?? 'no answer');
  return new Error(
    `Inngest could not be reached (${reason}). Check INNGEST_BASE_URL, which is left unset for Inngest Cloud, and that this machine may connect to it.`,
  );
}

export const unexpected = (what: string) =>
  new Error(
    `Inngest gave an unexpected answer to ${what}. Check that Inngest is up, and that INNGEST_BASE_URL is its address, or is unset for Inngest Cloud.`,
  );

/** The SDK's messages can quote a reply, and so the key in the request's path. None is passed on. */
export async function sendEvent(
  client: Inngest,
  event: { name: string; id?: string },
): Promise<void> {
  try {
    await client.send(event);
  } catch (error) {
    const status = /^Inngest API Error: (\d+)/.exec(
      error instanceof Error ? error.message : '',
    )?.[1];
    if (!status) throw unreachable(error);
    if (!['401', '403', '404'].includes(status)) throw unexpected(`an event (status ${status})`);
    throw new Error(
      `Inngest refused an event with status ${status}. Set INNGEST_EVENT_KEY to an event key of your Inngest environment, and check INNGEST_BASE_URL.`,
    );
  }
}
