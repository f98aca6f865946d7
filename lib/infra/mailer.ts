import { createTransport } from 'nodemailer';
import { SECOND } from '@/lib/shared/units/duration';
import type { Config } from './config/config';
import { errorCode } from './system-error';

export type SendMail = (mail: { to: string; subject: string; text: string }) => Promise<void>;

const TIMEOUT_MS = 10 * SECOND;

export function createMailer({ url, from }: NonNullable<Config['mail']>): SendMail {
  const address = new URL(url);
  for (const option of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    if (!address.searchParams.has(option)) address.searchParams.set(option, String(TIMEOUT_MS));
  }
  const transport = createTransport(address.href);

  return async (mail) => {
    try {
      await transport.sendMail({ ...mail, from });
    } catch (error) {
      // A mail server's refusal quotes the recipient, who does not belong in the log.
      const said = error instanceof Error ? error.message.replace(/\S+@\S+/g, '[address]') : '';
      throw new Error(`The mail was not sent (${errorCode(error)}). ${said}`);
    }
  };
}
