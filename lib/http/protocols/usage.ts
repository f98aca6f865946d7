import type { Config } from '@/lib/infra/config/config';
import type { OpenRequest } from '@/lib/shared/api/requests';
import { formatExpiry } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';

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

/** What `curl` prints for a request link. */
export function requestText({ url, owner, title, note, maxBytes }: OpenRequest): string {
  const asked = [title, ...(note?.split('\n') ?? [])].map((line) => `  > ${line}`).join('\n');
  return `${owner} asks you to send:

${asked}

SEND
  COMMAND | curl --data-binary @- ${url}
  curl -F file=@FILE ${url}   (repeat -F for several files)

  Up to ${formatSize(maxBytes)}. Only ${owner} can read it.
  To mask credentials first, add ?redact=secrets to the URL, or ?redact=all for personal data too.`;
}
