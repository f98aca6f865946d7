// What a webhook is sent. No one body suits every chat service: Teams shows only a card in
// `attachments`, where Discord expects files and Slack and Mattermost expect their own format.

export interface WebhookMessage {
  /** For a receiver that is a program. */
  fields: { event: string; [name: string]: unknown };
  title: string;
  lines?: string[];
  /** The page on which to act. */
  url: string;
}

/** Discord refuses more than 2,000 in a message. The rest is for the line that counts what was cut. */
const MAX_CHARACTERS = 1950;

/** Discord's paths, Slack's, and those of Mattermost and Rocket.Chat. A proxy changes only the host. */
const TAKES_NO_CARD =
  /\/api\/(?:v\d+\/)?webhooks\/\d+\/|^\/services\/T\w+\/B\w+\/|\/hooks\/\w{17,26}(?:\/|$)/;

const MARKUP = /[<>@*~|[\]`]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;
const TO_FULL_WIDTH = 0xfee0;

/** Each service escapes in its own way, and Mattermost not at all for mentions, so look-alikes stand in. */
function inert(text: string): string {
  return text
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .replace(MARKUP, (mark) =>
      mark === '`' ? '"' : String.fromCharCode(mark.charCodeAt(0) + TO_FULL_WIDTH),
    );
}

function linesWithin(room: number, lines: string[]): string[] {
  let used = 0;
  const kept = lines.filter((line) => (used += line.length + 1) <= room);
  return kept.length === lines.length ? kept : [...kept, `And ${lines.length - kept.length} more.`];
}

function adaptiveCard(title: string, lines: string[], url: string) {
  return {
    contentType: 'application/vnd.microsoft.card.adaptive',
    contentUrl: null,
    content: {
      $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
      type: 'AdaptiveCard',
      version: '1.2',
      body: [
        { type: 'TextBlock', text: title, wrap: true, weight: 'Bolder' },
        ...lines.map((text) => ({ type: 'TextBlock', text, wrap: true })),
      ],
      actions: [{ type: 'Action.OpenUrl', title: 'Open', url }],
    },
  };
}

/**
 * The bodies to try, in order. A receiver that is not recognised gets the card first, since Teams
 * accepts a body without one and then shows nothing.
 */
export function payloadsFor(webhookUrl: string, message: WebhookMessage): object[] {
  const { fields, url } = message;
  const title = inert(message.title);
  const heading = `${title}: ${url}`;
  const lines = linesWithin(MAX_CHARACTERS - heading.length, (message.lines ?? []).map(inert));
  const text = [heading, ...lines].join('\n');
  // Slack and Mattermost read `text`, and Discord `content`.
  const plain = { ...fields, url, text, content: text };
  if (TAKES_NO_CARD.test(new URL(webhookUrl).pathname)) return [plain];
  return [{ ...plain, type: 'message', attachments: [adaptiveCard(title, lines, url)] }, plain];
}
