import fs from 'node:fs/promises';
import { installedFile } from '@/lib/infra/installed-file';
import { TEXT } from '../protocol';
import { PLAIN_TEXT } from '../responses';
import { group, route } from '../route';

let contents: Uint8Array<ArrayBuffer> | undefined;

/** With the site's URL written in, so that the copy works with nothing set. */
async function load(siteUrl: string) {
  const preamble = `#!/usr/bin/env node\nglobalThis.pastewellSite = ${JSON.stringify(siteUrl)};\n`;
  return Buffer.concat([Buffer.from(preamble), await fs.readFile(installedFile('dist/client.js'))]);
}

export const clientFileRoutes = group(
  { label: 'other', protocol: TEXT },
  route({
    method: 'GET',
    path: '/pastewell.js',
    label: 'asset',
    caller: 'unchecked',
    async handle({ services, request }) {
      contents ??= await load(services.config.siteUrl);
      return new Response(request.method === 'HEAD' ? null : contents, {
        headers: {
          // Not a script's type, so that no page can be made to load it.
          ...PLAIN_TEXT,
          'Content-Disposition': 'attachment; filename="pastewell.js"',
          'Content-Length': String(contents.length),
        },
      });
    },
  }),
);
