import type { User } from '@/lib/infra/db/database';
import { MINUTE } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import { createLink, findLink, linkSpent } from './one-time-links';
import type { AccountServices } from './services';

/** So that nobody can use the site to fill someone's inbox. */
const BETWEEN_MAILS_MS = 5 * MINUTE;
const MAX_ACCOUNTS_PER_ADDRESS = 5;

/** Says nothing of whether there is such an account. A job sends the mail, and retries it. */
export async function askForReset(services: AccountServices, login: string): Promise<void> {
  if (!services.sendMail) {
    throw new PastewellError(
      'forbidden',
      'This site sends no mail. Ask an admin for a reset link.',
    );
  }
  const now = services.now();
  await services.db.askForReset(
    login,
    new Date(now - BETWEEN_MAILS_MS),
    new Date(now),
    MAX_ACCOUNTS_PER_ADDRESS,
  );
}

/** The job behind `user.forgot-password`. The link is made here, so no event ever holds one. */
export async function mailResetLink(services: AccountServices, userId: string): Promise<void> {
  const { config, db, sendMail } = services;
  const user = await db.findUser({ id: userId });
  if (!user?.email || !sendMail) return;

  const { url } = await createLink(services, 'reset', user.id);
  await sendMail({
    to: user.email,
    subject: `Reset your ${config.siteName} password`,
    text: [
      `Someone asked to reset the password of ${user.username} on ${config.siteName}.`,
      'To choose a new one, open this link within an hour:',
      url,
      'If that was not you, ignore this mail. The password stays as it is.',
    ].join('\n\n'),
  });
}

export async function resetPassword(
  services: AccountServices,
  token: string,
  password: string,
): Promise<User> {
  const { db, log, passwords } = services;
  const { tokenHash, userId } = await findLink(services, token, 'reset');
  const passwordHash = await passwords.hash(password);
  const user =
    userId && (await db.resetPassword(tokenHash, userId, passwordHash, new Date(services.now())));
  if (!user) throw linkSpent();
  log.info({ user: user.id }, 'Password reset');
  return user;
}
