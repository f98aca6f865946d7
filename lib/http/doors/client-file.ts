import fs from 'node:fs/promises';
import { UNCACHED } from '../responses';
import { route } from '../route';

/** `/pastewell.js`. Each mount finds the built file in its own way. */
export function clientFileRoute(file: string) {
  let contents: Uint8Array<ArrayBuffer> | undefined;

  /** With the site's address written in, so that the copy works with nothing set. */
  async function load(siteUrl: string) {
    const preamble = `#!/usr/bin/env node\nglobalThis.pastewellSite = ${JSON.stringify(siteUrl)};\n`;
    return Buffer.concat([
      Buffer.from(preamble),
      await fs.readFile(/* turbopackIgnore: true */ file),
    ]);
  }

  return route('text', {
    async GET({ services, request }) {
      contents ??= await load(services.config.siteUrl);
      return new Response(request.method === 'HEAD' ? null : contents, {
        headers: {
          ...UNCACHED,
          // Not a script's type, so that no page can be made to load it.
          'Content-Type': 'text/plain; charset=utf-8',
          'Content-Disposition': 'attachment; filename="pastewell.js"',
          'Content-Length': String(contents.length),
        },
      });
    },
  });
}
