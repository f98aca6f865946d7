import type { Config } from '@/lib/infra/config/config';
import type { OpenRequest, SentPaste } from '@/lib/shared/api/requests';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import { deletePath } from '@/lib/shared/paste/delete-link';
import { countOf } from '@/lib/shared/units/count';
import { formatExpiry } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';

const WARNINGS_PRINTED = 5;

function limits({ anonymousPastes, maxAnonymousBytes, maxPasteBytes }: Config): string {
  const withToken = `${formatSize(maxPasteBytes)} with -H 'Authorization: Bearer TOKEN'`;
  return anonymousPastes
    ? `Up to ${formatSize(maxAnonymousBytes)}, or ${withToken}.`
    : `Accounts only: up to ${withToken}.`;
}

/** What a plain `curl HOST` prints. */
export function usageText(config: Config): string {
  const { siteName, siteUrl: site, netcatPort, defaultExpiryMs, maxExpiryMs } = config;
  const host = new URL(site).hostname.replace(/^\[|\]$/g, '');
  const netcat =
    netcatPort && config.anonymousPastes ? `\n  COMMAND | nc ${host} ${netcatPort}` : '';
  const longest = maxExpiryMs === Infinity ? '1y or never' : `up to ${formatExpiry(maxExpiryMs)}`;

  return `${siteName}: paste text, get a link.

PASTE
  COMMAND | curl --data-binary @- ${site}
  curl -F file=@FILE ${site}   (repeat -F for several files under one link)
  curl -T FILE ${site}/${netcat}

  ${limits(config)}

OPTIONS
  Put them in the URL ('${site}/?expires=1h&burn=true') or the form (-F expires=1h).
  expires      10m, 1h, 7d, ${longest} (default ${formatExpiry(defaultExpiryMs)})
  visibility   unlisted (default), public, members or private
  maxViews     1 to 1000, to erase the paste once it has been read that often
  burn         true for maxViews=1
  title        any text (default: the file's name)
  fileName     the name to download it under (default: the file's name)
  syntax       a language, such as python (default: detected)
  redact       secrets, personal (IP addresses, emails, home folders) or all, to mask them
  For a password, add -H 'X-Paste-Password: PASSWORD'.

READ
  curl ${config.anonymousReads ? '' : "-H 'Authorization: Bearer TOKEN' "}${site}/ID

DELETE (paste with curl -i to see the X-Delete-Token header)
  curl -X DELETE -H 'X-Delete-Token: TOKEN' ${site}/api/v1/pastes/ID

MORE
  ${site}/pastewell.js   a command-line client for Node.js, which can also encrypt
  ${site}/docs           the API reference`;
}

/** A request link's words hold no control characters, but these could still reorder or break a line. */
const inOrder = (line: string) => line.replace(/[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\ufffd');

/** What `curl` prints for a request link. */
export function requestText({ url, owner, title, note, maxBytes, keptFor }: OpenRequest): string {
  const asked = [title, ...(note?.split('\n') ?? [])].map((line) => `  > ${inOrder(line)}`);
  const kept = keptFor === 'never' ? 'until it is deleted' : `for ${keptFor} at most`;
  return `${owner} asks you to send:

${asked.join('\n')}

SEND
  COMMAND | curl --data-binary @- ${url}
  curl -F file=@FILE ${url}   (repeat -F for several files)
  curl -T FILE ${url}/

  Up to ${formatSize(maxBytes)}. Only ${owner} can read it, and it is kept ${kept}.
  To mask credentials, send it to '${url}?redact=secrets'.
  With redact=all, IP addresses, emails and home folders are masked too.`;
}

/** Its sender cannot open the paste, so they are told how to withdraw it and not given its link. */
export function sentText({ siteUrl }: Config, owner: string, sent: SentPaste): string {
  const { id, deleteToken, warnings } = sent;
  const more = warnings.length - WARNINGS_PRINTED;
  return [
    `Sent to ${owner}.`,
    ...warnings
      .slice(0, WARNINGS_PRINTED)
      .map((warning) => `It may hold a credential: ${inOrder(describeWarning(warning))}`),
    ...(more > 0 ? [`It may hold ${countOf(more, 'other')} too.`] : []),
    `To withdraw it, open ${siteUrl}${deletePath(sent)}`,
    `or run: curl -X DELETE -H 'X-Delete-Token: ${deleteToken}' ${siteUrl}/api/v1/pastes/${id}`,
  ].join('\n');
}
