import { act } from '@/lib/callers/audit';
import type { User } from '@/lib/infra/db/database';
import { MINUTE } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import { auditDetail, createLink, findLink, linkSpent } from './one-time-links';
import type { AccountServices } from './services';

/** So that nobody can use the site to fill someone's inbox. */
const MINUTES_BETWEEN_MAILS = 5;
const MAX_ACCOUNTS_PER_EMAIL = 5;

/** The one answer to every request, so it has to be true whatever the account, or with none. */
export const RESET_REQUESTED = `If that matches an active account with an email and a password, a reset link is on its way, unless one was already sent in the last ${MINUTES_BETWEEN_MAILS} minutes. If none arrives, check your spam folder or ask an admin for a link.`;

/** Says nothing of whether there is such an account. A job sends the mail, and retries it. */
export async function askForReset(services: AccountServices, login: string): Promise<void> {
  if (!services.sendMail) {
    throw new PastewellError(
      'forbidden',
      'This site cannot send email. Ask an admin for a reset link.',
    );
  }
  const now = services.now();
  await services.db.askForReset(
    login,
    new Date(now - MINUTES_BETWEEN_MAILS * MINUTE),
    new Date(now),
    MAX_ACCOUNTS_PER_EMAIL,
  );
}

/** The job behind `user.forgot-password`. The link is made here, so no event ever holds one. */
export async function mailResetLink(services: AccountServices, userId: string): Promise<void> {
  const { config, db, sendMail } = services;
  const user = await db.findUser({ id: userId });
  if (!user?.email || !sendMail) return;

  const { url } = await createLink(services, 'reset', { user });
  await sendMail({
    to: user.email,
    subject: `Reset your ${config.siteName} password`,
    text: [
      `Someone asked to reset the password for the username ${user.username} on ${config.siteName}.`,
      'To choose a new password, open this link within an hour:',
      url,
      'If that was not you, ignore this email. Your password will not change.',
    ].join('\n\n'),
  });
}

export async function resetPassword(
  services: AccountServices,
  token: string,
  password: string,
): Promise<User> {
  const { db, log, passwords } = services;
  const link = await findLink(services, token, 'reset');
  if (!link?.user) throw linkSpent();
  const { tokenHash, purpose } = link;
  const { id, username } = link.user;
  const passwordHash = await passwords.hash(password);
  const used = act(services, username, 'password_reset', auditDetail(tokenHash, username));
  const user = await db.resetPassword({ tokenHash, purpose, act: used }, id, passwordHash);
  if (!user) throw linkSpent();
  log.info({ user: user.id }, 'Password reset');
  return user;
}
