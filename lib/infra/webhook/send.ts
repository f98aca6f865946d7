import { createHmac } from 'node:crypto';
import { DAY, SECOND } from '@/lib/shared/units/duration';
import { errorCode } from '../system-error';
import { payloadsFor, type WebhookMessage } from './payload';

export interface Webhook {
  url: string;
  secret?: string;
}

interface Sending {
  signal?: AbortSignal;
  now?: () => number;
}

const TIME_LIMIT_MS = 10 * SECOND;
export const LONGEST_RETRY_AFTER_MS = DAY;
const BODY_REFUSED = [400, 422];

/** Its message never holds the URL, which is a secret, nor the receiver's words, which may quote it. */
export class WebhookError extends Error {
  override readonly name = 'WebhookError';

  constructor(
    message: string,
    /** How long the receiver asked to be left alone. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The standard allows whole seconds or a date. Discord may send a fraction. */
function retryAfterMs({ headers }: Response, now: number): number | undefined {
  const asked = headers.get('retry-after') ?? '';
  const ms = /^\d+(?:\.\d+)?$/.test(asked) ? Number(asked) * SECOND : Date.parse(asked) - now;
  return ms > 0 ? Math.min(Math.ceil(ms), LONGEST_RETRY_AFTER_MS) : undefined;
}

function adviceOn(status: number): string {
  if (status < 400) return ' Redirects are not followed, so set the URL that it redirects to.';
  return [401, 403, 404, 410].includes(status)
    ? ' Check its URL, which may have been revoked.'
    : '';
}

async function post({ url, secret }: Webhook, body: string, signal: AbortSignal) {
  const headers = {
    'Content-Type': 'application/json',
    ...(secret && {
      'X-Pastewell-Signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    }),
  };
  try {
    const reply = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
    await reply.body?.cancel();
    return reply;
  } catch (error) {
    if (signal.aborted) throw new WebhookError('The webhook did not answer in time.');
    const code = errorCode((error as Error).cause);
    throw new WebhookError(
      `The webhook cannot be reached${code ? ` (${code})` : ''}. Check its URL.`,
    );
  }
}

/** One attempt. It rejects with a `WebhookError`, and the caller decides when to try again. */
export async function sendWebhook(
  webhook: Webhook,
  message: WebhookMessage,
  { signal = AbortSignal.timeout(TIME_LIMIT_MS), now = Date.now }: Sending = {},
): Promise<void> {
  const payloads = payloadsFor(webhook.url, message);
  for (const payload of payloads) {
    const reply = await post(webhook, JSON.stringify(payload), signal);
    if (reply.ok) return;
    const { status } = reply;
    const waitMs = retryAfterMs(reply, now());
    if (BODY_REFUSED.includes(status) && !waitMs && payload !== payloads.at(-1)) continue;
    throw new WebhookError(`The webhook answered ${status}.${adviceOn(status)}`, waitMs);
  }
}

/** `setting` names the webhook in the message, since both may lead to one channel. */
export function sendTestMessage(webhook: Webhook, setting: string, siteUrl: string): Promise<void> {
  const title = `This is a test of ${setting}, and needs no action`;
  return sendWebhook(webhook, { fields: { event: 'test' }, title, url: `${siteUrl}/admin` });
}
