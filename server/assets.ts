// Next gzips a script afresh for each request, which comes to 40 ms for a new visitor's page. Here
// each file of the build is read and gzipped once, and no request for one runs Next.
import { readdir, readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { getMimeType } from 'hono/utils/mime';
import { LRUCache } from 'lru-cache';
import { acceptsGzip } from '@/lib/http/request-fields';
import { installedFile } from '@/lib/infra/installed-file';
import { requestLine } from './mount';

const gzip = promisify(zlib.gzip);

/** By the path that each is asked for at. */
async function builtFiles(): Promise<Map<string, string>> {
  const folder = installedFile('.next/static');
  const names = (await readdir(folder, { recursive: true })).filter((name) => path.extname(name));
  const pathOf = (name: string) => `/_next/static/${name.replaceAll(path.sep, '/')}`;
  return new Map(names.map((name) => [pathOf(name), path.join(folder, name)]));
}

/** Answers for the build's files, and passes on all other requests. */
export async function withAssets(otherwise: RequestListener): Promise<RequestListener> {
  const files = await builtFiles();
  const cacheOf = (load: (file: string) => Promise<Buffer>) =>
    new LRUCache<string, Buffer>({ max: files.size, fetchMethod: (file) => load(file) });
  const plain = cacheOf((file) => readFile(file));
  const gzipped = cacheOf(async (file) => gzip(await readFile(file)));

  return (request, response) => {
    const { method, path: asked } = requestLine(request);
    const file = files.get(asked);
    if (!file || (method !== 'GET' && method !== 'HEAD')) return otherwise(request, response);
    const takesGzip = acceptsGzip(request.headers['accept-encoding']);
    const send = (body: Buffer) => {
      response.writeHead(200, {
        'Content-Type': getMimeType(file) ?? 'application/octet-stream',
        ...(takesGzip && { 'Content-Encoding': 'gzip' }),
        'Content-Length': body.length,
        // A built file's name changes with its contents.
        'Cache-Control': 'public, max-age=31536000, immutable',
        Vary: 'Accept-Encoding',
      });
      response.end(body);
    };
    (takesGzip ? gzipped : plain).forceFetch(file).then(send, () => otherwise(request, response));
  };
}
