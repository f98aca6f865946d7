// Next gzips a script afresh for each request, which comes to 40 ms for a new visitor's page. Here
// each file that a page names is read and gzipped once, so showing a paste never runs Next.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener } from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { acceptsGzip } from '@/lib/http/request-fields';
import { installedFile } from '@/lib/infra/installed-file';

const gzip = promisify(zlib.gzip);

const ASSET = /^\/(?:_next\/static\/(?:chunks|media)\/[\w.~-]+\.(?:js|css|woff2)|icon\.svg)$/;
const TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
};
/** A build's come to about a third of this, most of it grammars that are seldom asked for. */
const MOST_BYTES = 8 * 2 ** 20;

export function wantsGzippedAsset({ method, url = '', headers }: IncomingMessage): boolean {
  const isWhole = method === 'GET' && headers.range === undefined;
  return isWhole && ASSET.test(url) && acceptsGzip(headers['accept-encoding']);
}

/** Next answers for a file that cannot be read. */
export function createAssets(next: RequestListener): RequestListener {
  const gzipped = new LRUCache<string, Buffer>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ length }) => length,
    fetchMethod: async (file) => gzip(await readFile(installedFile(file))),
  });

  return (request, response) => {
    const { url = '' } = request;
    const isBuilt = url.startsWith('/_next/');
    const file = isBuilt ? url.replace('/_next', '.next') : `public${url}`;
    const send = (body: Buffer) => {
      response.writeHead(200, {
        'Content-Type': TYPES[path.extname(url)],
        'Content-Encoding': 'gzip',
        'Content-Length': body.length,
        // A built file's name changes with its contents.
        'Cache-Control': isBuilt ? 'public, max-age=31536000, immutable' : 'public, max-age=3600',
        Vary: 'Accept-Encoding',
      });
      response.end(body);
    };
    gzipped.forceFetch(file).then(send, () => next(request, response));
  };
}
