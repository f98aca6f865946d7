import type { Field } from '@/lib/http/openapi/describe';
import type { Config } from '@/lib/infra/config/config';
import { expiryChoices } from '@/lib/shared/paste/expiry-choices';
import { formatExpiry } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import { Command } from './command';
import { FieldList } from './field-list';

const LINK = 'text-accent underline underline-offset-2';

const JSON_EXAMPLES = [
  '{"content": "hello"}',
  '{"files": [{"name": "main.py", "content": "print(1)"}, {"name": "out.txt", "content": "1"}]}',
];

function defaultLife({ defaultExpiryMs }: Config): string {
  const expiry = formatExpiry(defaultExpiryMs);
  const usual = expiryChoices({ defaultExpiry: expiry, maxExpiry: expiry }).at(-1);
  return `By default, a paste ${usual?.label.toLowerCase()}.`;
}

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
      <p>
        To make a paste,{' '}
        <a href="#createPasteFromJson" className={LINK}>
          send JSON
        </a>{' '}
        with one text or several files. The reply has its link and its delete token:
      </p>
      <Command>
        {JSON_EXAMPLES.map(
          (body) => `curl${token} ${siteUrl}/api/v1/pastes/json \\\n  -d '${body}'`,
        ).join('\n\n')}
      </Command>
      <p>From a terminal you can also send just the text. The reply is then only its link:</p>
      <Command>{commands.filter(Boolean).join('\n')}</Command>
      <p>
        Tools made for hastebin or pastebin.com work too, if you give them this site’s URL. The
        pastewell command can also encrypt pastes and upload large files. It needs Node 20.19 or
        later:
      </p>
      <Command>{`curl -o pastewell ${siteUrl}/pastewell.js && chmod +x pastewell\n./pastewell --help`}</Command>
      <p>
        {anonymousPastes
          ? `A paste can be up to ${formatSize(config.maxAnonymousBytes)} without an account. With an API token it can be up to`
          : 'Making a paste needs an API token. A paste can be up to'}{' '}
        {formatSize(config.maxPasteBytes)}, and an uploaded file up to{' '}
        {formatSize(config.maxFileBytes)}. {defaultLife(config)}
      </p>
      <p>
        Create an API token in your{' '}
        <a href="/settings" className={LINK}>
          settings
        </a>
        , and send it as <code className="font-mono text-[13px]">Authorization: Bearer TOKEN</code>.
        Scripts on other sites can call the API anonymously or with a token, but not with cookies.
        This reference is also available as{' '}
        <a href="/api/v1/openapi.json" className={LINK}>
          OpenAPI 3.1
        </a>
        .
      </p>
      <details>
        <summary className="mb-1 w-fit cursor-pointer rounded-sm pointer-coarse:py-3">
          Errors use the RFC 9457 format, with a Retry-After header if you should try again later
        </summary>
        <FieldList fields={errorMembers} />
      </details>
    </section>
  );
}
