// Tries Inngest with the site's own keys, and starts nothing.
import { createHash } from 'node:crypto';
import type { Inngest } from 'inngest';
import type { Config } from '@/lib/infra/config/config';
import type { InngestConfig } from '@/lib/infra/config/stack-config';
import { createLogger } from '@/lib/infra/log/log';
import { createClient, sendEvent, unexpected, unreachable } from './client';
import { eventName } from './event-function';

const SIGNING_KEY = /^(signkey-\w+-)?((?:[0-9a-f]{2})+)$/i;

/** Registering would point Inngest at this machine, so a read is made with the same credential. */
async function checkSigningKey(client: Inngest, signingKey: string): Promise<void> {
  const [, prefix = '', hex] = SIGNING_KEY.exec(signingKey) ?? [];
  if (!hex) {
    throw new Error(
      'INNGEST_SIGNING_KEY is not a signing key. Copy it whole: it is an even number of hex digits, after "signkey-prod-" or the like on Inngest Cloud.',
    );
  }
  const token = prefix + createHash('sha256').update(hex, 'hex').digest('hex');
  const reply = await client
    .fetch(new URL('/v1/events?limit=1', client.apiBaseUrl), {
      headers: { ...client.headers, Authorization: `Bearer ${token}` },
    })
    .catch((error: unknown) => Promise.reject(unreachable(error)));
  await reply.body?.cancel();
  if (reply.status === 401 || reply.status === 403) {
    throw new Error(
      'Inngest refused the signing key. Set INNGEST_SIGNING_KEY to the signing key of your Inngest environment.',
    );
  }
  if (!reply.ok) throw unexpected(`a signed request (status ${reply.status})`);
}

/**
 * Throws a message that names the setting to fix. It cannot tell whether Inngest reaches
 * `INNGEST_SERVE_ORIGIN`, or has paused its runs.
 */
export async function checkInngest(config: Config, settings: InngestConfig): Promise<void> {
  const client = createClient({ config, log: createLogger('silent') }, settings);
  await sendEvent(client, { name: eventName('check') });
  await checkSigningKey(client, settings.signingKey);
}
