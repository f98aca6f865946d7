import type { Config } from '@/lib/infra/config/config';
import { expiryChoices } from '@/lib/shared/paste/expiry-choices';
import { formatExpiry } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';

const JSON_EXAMPLES = [
  '{"content": "hello"}',
  '{"files": [{"name": "main.py", "content": "print(1)"}, {"name": "out.txt", "content": "1"}]}',
];

function defaultLife({ defaultExpiryMs }: Config): string {
  const expiry = formatExpiry(defaultExpiryMs);
  const usual = expiryChoices({ defaultExpiry: expiry, maxExpiry: expiry }).at(-1);
  return `By default, a paste ${usual?.label.toLowerCase()}.`;
}

export function Introduction({ config }: { config: Config }) {
  const { siteUrl, netcatPort, anonymousPastes } = config;
  const token = anonymousPastes ? '' : " -H 'Authorization: Bearer TOKEN'";
  const commands = [
    `echo hello | curl --data-binary @-${token} ${siteUrl}`,
    netcatPort && anonymousPastes && `echo hello | nc ${new URL(siteUrl).hostname} ${netcatPort}`,
  ];

  return (
    <>
      <p>
        To make a paste, <a href="#createPasteFromJson">send JSON</a> with one text or several
        files. The reply has its link and its delete token:
      </p>
      <pre>
        {JSON_EXAMPLES.map(
          (body) => `curl${token} ${siteUrl}/api/v1/pastes/json \\\n  -d '${body}'`,
        ).join('\n\n')}
      </pre>
      <p>From a terminal you can also send just the text. The reply is then only its link:</p>
      <pre>{commands.filter(Boolean).join('\n')}</pre>
      <p>
        Tools made for hastebin or pastebin.com work too, if you give them this site’s URL. The
        pastewell command can also encrypt pastes and upload large files. It needs Node 20.19 or
        later:
      </p>
      <pre>{`curl -o pastewell ${siteUrl}/pastewell.js && chmod +x pastewell\n./pastewell --help`}</pre>
      <p>
        {anonymousPastes
          ? `A paste can be up to ${formatSize(config.maxAnonymousBytes)} without an account. With an API token it can be up to`
          : 'Making a paste needs an API token. A paste can be up to'}{' '}
        {formatSize(config.maxPasteBytes)}, and an <a href="#reserveUpload">uploaded file</a> up to{' '}
        {formatSize(config.offeredFileBytes)}. {defaultLife(config)}
      </p>
      <p>
        Create an API token in your <a href="/settings">settings</a>. This reference is also
        available as <a href="/api/v1/openapi.json">OpenAPI 3.1</a>.
      </p>
    </>
  );
}
