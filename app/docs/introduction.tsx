import type { Field } from '@/lib/http/openapi/describe';
import type { Config } from '@/lib/infra/config/config';
import { formatExpiry } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import { Command } from './command';
import { FieldList } from './field-list';

const LINK = 'text-accent underline underline-offset-2';

export function Introduction({ config, errorMembers }: { config: Config; errorMembers: Field[] }) {
  const { siteUrl, netcatPort, anonymousPastes } = config;
  const token = anonymousPastes ? '' : " -H 'Authorization: Bearer TOKEN'";
  const commands = [
    `echo hello | curl --data-binary @-${token} ${siteUrl}`,
    netcatPort && anonymousPastes && `echo hello | nc ${new URL(siteUrl).hostname} ${netcatPort}`,
  ];

  return (
    <section className="grid grid-cols-1 gap-3">
      <h1 className="text-xl font-semibold">API</h1>
      <p>From a terminal, send the text and get its link:</p>
      <Command>{commands.filter(Boolean).join('\n')}</Command>
      <p>
        Clients of hastebin and pastebin.com work too: give them this site’s URL. Its own client
        also encrypts and uploads large files, and needs only Node 20.19 or later:
      </p>
      <Command>{`curl -o pastewell ${siteUrl}/pastewell.js && chmod +x pastewell\n./pastewell --help`}</Command>
      <p>
        {anonymousPastes
          ? `A paste may be ${formatSize(config.maxAnonymousBytes)}, or with a token`
          : 'A paste needs a token, and may be'}{' '}
        {formatSize(config.maxPasteBytes)}. A file may be {formatSize(config.maxFileBytes)}. The
        default expiry is {formatExpiry(config.defaultExpiryMs)}.
      </p>
      <p>
        Make a token in your{' '}
        <a href="/settings" className={LINK}>
          settings
        </a>
        , and send it as <code className="font-mono text-[13px]">Authorization: Bearer TOKEN</code>.
        A page on any origin may call the API, anonymously or with a token, but never with cookies.
        For tools, all of this is in{' '}
        <a href="/api/v1/openapi.json" className={LINK}>
          OpenAPI 3.1
        </a>
        .
      </p>
      <details>
        <summary className="mb-1 w-fit cursor-pointer rounded-sm">
          Errors use the RFC 9457 format, with Retry-After where waiting can help
        </summary>
        <FieldList fields={errorMembers} />
      </details>
    </section>
  );
}
