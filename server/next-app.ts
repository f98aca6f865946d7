import { Server } from 'node:http';
import type { Config } from '@/lib/infra/config/config';
import { installedFile } from '@/lib/infra/installed-file';
import type { Next } from './next-gate';

/** Next is prepared only once the services are shared, or it would open a second set. */
export async function startNext(
  config: Config,
  server: Server,
  booting: Promise<unknown>,
): Promise<Next> {
  const [{ default: next }] = await Promise.all([import('next'), booting]);
  const app = next({
    dev: config.development,
    dir: installedFile('.'),
    port: config.port,
    // Next listens here for hot-reload sockets, and then drops every other request that offers an
    // upgrade, as Java's client and `curl --http2` do.
    httpServer: config.development ? server : new Server(),
  });
  await app.prepare();
  return app.getRequestHandler();
}
