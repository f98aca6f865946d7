import { pasteLinks } from '@/lib/pastes/metadata';
import { isCurrent } from '@/lib/pastes/state';
import { HOUR } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import type { AccountServices } from './services';

/** An account's email is not verified, so this keeps anyone from using the site to fill an inbox. */
const MAILS = { name: 'received-mails', limit: 20, windowMs: HOUR };

/** The job behind `paste.received`. It sends nothing that the paste's sender wrote. */
export async function mailReceived(services: AccountServices, pasteId: string): Promise<void> {
  const { config, db, counters, sendMail } = services;
  if (!sendMail) return;
  const [paste] = await db.findPastes([pasteId]);
  if (!paste?.requestId || !isCurrent(paste, services.now())) return;
  const link = await db.findRequestLink(paste.requestId);
  if (!link?.user.email) return;
  const { used } = await counters.add(MAILS, link.userId);
  if (used > MAILS.limit) return;

  const paragraphs = [
    `Someone sent you a paste of ${formatSize(paste.size)} through your request link “${link.title}”.`,
    `To read it, sign in as ${link.user.username} and open:`,
    pasteLinks(config, paste.id).url,
    used === MAILS.limit &&
      `That makes ${MAILS.limit} in an hour, so the next may come without an email. All of them are in your inbox at ${config.siteUrl}/dashboard?request=any`,
  ];
  await sendMail({
    to: link.user.email,
    subject: `You have received a paste on ${config.siteName}`,
    text: paragraphs.filter(Boolean).join('\n\n'),
  }).catch(async (error: unknown) => {
    await counters.add(MAILS, link.userId, -1);
    throw error;
  });
}
