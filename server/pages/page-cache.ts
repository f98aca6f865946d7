// The page of a cacheable paste is the same for everyone, so it is rendered once and kept in the
// paste's hot-cache entry. When the paste ends or is evicted, the page goes with it.
import type { RequestListener } from 'node:http';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Form } from '@/lib/infra/cache/hot-cache';
import type { Paste } from '@/lib/infra/db/database';
import type { MaybePromise } from '@/lib/infra/maybe-promise';
import type { Services } from '@/lib/infra/services';
import { createRenderer } from './render-page';

const gzip = promisify(zlib.gzip);

export type PageCache = (paste: Paste, path: string, gzipped: boolean) => MaybePromise<Form>;

export function createPageCache({ config, cache }: Services, next: RequestListener): PageCache {
  const render = createRenderer(config, next);

  // A page holds its own address, so each spelling of it is rendered apart.
  return function pageOf(paste, path, gzipped): MaybePromise<Form> {
    if (!gzipped) return cache.form(paste, path, () => render(path));
    return cache.form(paste, `${path} gzip`, async () => {
      const { bytes, headers } = await pageOf(paste, path, false);
      return { bytes: await gzip(bytes), headers: { ...headers, 'Content-Encoding': 'gzip' } };
    });
  };
}
