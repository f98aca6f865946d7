// Next gzips a script afresh for each request, which comes to 40 ms for a new visitor's page.
// Here each of the build's scripts and style sheets is gzipped once.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener } from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { acceptsGzip } from '@/lib/http/request-fields';
import { installedFile } from '@/lib/infra/installed-file';

const gzip = promisify(zlib.gzip);

const ASSET = /^\/_next\/static\/chunks\/[\w.~-]+\.(?:js|css)$/;
/** A build's come to about a third of this, most of it grammars that are seldom asked for. */
const MOST_BYTES = 8 * 2 ** 20;

export function wantsGzippedAsset({ method, url = '', headers }: IncomingMessage): boolean {
  const isWhole = method === 'GET' && headers.range === undefined;
  return isWhole && ASSET.test(url) && acceptsGzip(headers['accept-encoding']);
}

/** Next answers for a file that cannot be read. */
export function createAssets(next: RequestListener): RequestListener {
  const folder = installedFile('.next/static/chunks');
  const gzipped = new LRUCache<string, Buffer>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ length }) => length,
    fetchMethod: async (name) => gzip(await readFile(path.join(folder, name))),
  });

  return (request, response) => {
    const name = path.posix.basename(request.url ?? '');
    const send = (body: Buffer) => {
      response.writeHead(200, {
        'Content-Type': `text/${name.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`,
        'Content-Encoding': 'gzip',
        'Content-Length': body.length,
        // Its name changes with its contents.
        'Cache-Control': 'public, max-age=31536000, immutable',
        Vary: 'Accept-Encoding',
      });
      response.end(body);
    };
    gzipped.forceFetch(name).then(send, () => next(request, response));
  };
}
