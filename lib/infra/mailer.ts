import { createTransport } from 'nodemailer';
import { SECOND } from '@/lib/shared/units/duration';
import type { Config } from './config/config';
import { errorCode } from './system-error';

export type SendMail = (mail: { to: string; subject: string; text: string }) => Promise<void>;

type MailConfig = NonNullable<Config['mail']>;

const TIMEOUT_MS = 10 * SECOND;

/** A username or password that cannot be decoded was never encoded, so its % stands for itself. */
function percentEncoded(text: string): string {
  try {
    decodeURIComponent(text);
    return text;
  } catch {
    return text.replace(/%(?![0-7][0-9a-f])/gi, '%25');
  }
}

/** A mail server's refusal can quote the login or the recipient, and neither belongs in the log. */
function safeReason(error: unknown): string {
  if (!(error instanceof Error)) return '';
  if (errorCode(error) !== 'EAUTH') return error.message.replace(/\S+@\S+/g, '[email]');
  const status = 'responseCode' in error ? ` with status ${Number(error.responseCode)}` : '';
  return `The mail server refused the login${status}. Check the username and password in SMTP_URL.`;
}

function transportTo(url: string) {
  const address = new URL(url);
  address.username = percentEncoded(address.username);
  address.password = percentEncoded(address.password);
  for (const option of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    if (!address.searchParams.has(option)) address.searchParams.set(option, String(TIMEOUT_MS));
  }
  return createTransport(address.href);
}

export async function logInToMailServer({ url }: MailConfig): Promise<void> {
  try {
    await transportTo(url).verify();
  } catch (error) {
    if (errorCode(error) === 'EAUTH') throw new Error(safeReason(error));
    throw new Error(
      `The mail server cannot be used (${safeReason(error).trim()}). Check the host and port in SMTP_URL: port 465 needs smtps://, and 587 smtp://.`,
    );
  }
}

export function createMailer({ url, from }: MailConfig): SendMail {
  const transport = transportTo(url);
  return async (mail) => {
    try {
      await transport.sendMail({ ...mail, from });
    } catch (error) {
      throw new Error(`The mail was not sent (${errorCode(error)}). ${safeReason(error)}`);
    }
  };
}
