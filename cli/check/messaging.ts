// The services that the site sends things to: Inngest, mail and webhooks.
import { checkInngest } from '@/inngest/check';
import { createMailer, logInToMailServer } from '@/lib/infra/mailer';
import { sendTestMessage } from '@/lib/infra/webhook/send';
import type { Site, Trial } from './trial';

function inngest({ config }: Site): Trial[] {
  const settings = config.inngest;
  const note = 'It accepts both keys.';
  if (!settings) return [];
  return [{ name: 'Inngest', run: () => checkInngest(config, settings).then(() => ({ note })) }];
}

function mail({ config: { mail: settings, siteName }, mailTo }: Site): Trial[] {
  async function run() {
    if (!settings) throw new Error('No mail can be sent. Set SMTP_URL and MAIL_FROM.');
    if (!mailTo) {
      await logInToMailServer(settings);
      return { note: 'The server takes the login. To try MAIL_FROM too, add --mail-to EMAIL.' };
    }
    const text = `This was sent by \`pastewell check\`, and shows that ${siteName} can send mail.\n`;
    await createMailer(settings)({ to: mailTo, subject: `A test from ${siteName}`, text });
    return { note: 'The server took a test mail. Check that it arrives.' };
  }
  return settings || mailTo ? [{ name: 'Mail', run }] : [];
}

function webhooks({ config }: Site): Trial[] {
  const all = [
    ['Alerts', 'ALERT_WEBHOOK_URL', config.alertWebhook],
    ['Moderation', 'MODERATION_WEBHOOK_URL', config.webhook],
  ] as const;
  return all.flatMap(([name, setting, webhook]) => {
    if (!webhook) return [];
    const note = `${setting} took a test message. Check that it shows.`;
    const run = () => sendTestMessage(webhook, setting, config.siteUrl).then(() => ({ note }));
    return [{ name: `${name} webhook`, run }];
  });
}

export const messaging = (site: Site) => [inngest, mail, webhooks].flatMap((part) => part(site));
