// `pastewell --to`: request links, for a sender.
import type { OpenRequest, SentPaste } from '@/lib/shared/api/requests';
import { parseExpiry } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { compose } from './compose';
import { post } from './create';
import { sayWarnings, type Screened } from './credential-question';
import { locateRequest } from './link';
import type { PasteFlags } from './paste';
import { remember } from './remembered';
import type { Site } from './site';
import { printableJson, printableLine, say } from './terminal';

export interface Recipient extends Pick<OpenRequest, 'id' | 'owner' | 'maxBytes'> {
  site: Site;
  /** How long the paste will be kept. */
  lifeMs: number;
}

function lifeOf(expiry: string): number {
  const parsed = parseExpiry(expiry);
  return 'ms' in parsed ? parsed.ms : Infinity;
}

/** Says who is asking for what. A link that has ended is refused here, before the input is read. */
export async function findRecipient(link: string, flags: PasteFlags): Promise<Recipient> {
  const located = locateRequest(link, flags);
  const { id } = located;
  const site = located.site.withoutLogin();
  const asked = await site.json<OpenRequest>('owner', `requests/${id}`, { method: 'GET' });
  const { title, note, keptFor, maxBytes } = asked;
  const lifeMs = lifeOf(flags.expires ?? keptFor);
  if (lifeMs > lifeOf(keptFor))
    throw new Failure(
      `This link keeps a paste for ${keptFor} at most. Shorten --expires.`,
      'usage',
    );

  const owner = printableLine(asked.owner);
  // The mark keeps the owner's words from passing for the command's own.
  const quoted = [title, ...(note?.split('\n') ?? [])].map((line) => `  > ${printableLine(line)}`);
  say([`${owner} at ${site.origin} asks for:`, ...quoted].join('\n'));
  say(`Only ${owner} can read what you send.`);
  return { site, id, owner, maxBytes, lifeMs };
}

export async function sendTo(
  { site, id, owner, maxBytes, lifeMs }: Recipient,
  { input, credentials, redacted }: Screened,
  flags: PasteFlags,
): Promise<void> {
  if (input.size > maxBytes) {
    throw new Failure(
      `Nothing was sent, because this link takes up to ${formatSize(maxBytes)} (${maxBytes} bytes), and this is ${formatSize(input.size)}. Shorten it, or compress it.`,
    );
  }
  const { content, options } = await compose(input, flags);
  const sent = await post<SentPaste>(site, `requests/${id}/pastes`, {
    content,
    options: { ...options, expires: flags.expires },
    password: null,
  });

  const [url, now] = [`${site.origin}/${sent.id}`, Date.now()];
  remember({
    ...{ id: sent.id, url, deleteToken: sent.deleteToken, server: site.origin },
    title: null,
    sentTo: owner,
    size: input.size,
    createdAt: new Date(now).toISOString(),
    expiresAt: lifeMs === Infinity ? null : new Date(now + lifeMs).toISOString(),
  });
  if (credentials === 'none' && sent.warnings.length > 0) sayWarnings(input.label, sent.warnings);
  say(`Sent to ${owner}. To withdraw it, run: pastewell delete ${printableLine(url)}`);
  if (flags.json) console.log(printableJson({ ...sent, redacted }));
}
