import type { RequestListener, Server } from 'node:http';
import type { Config } from '@/lib/infra/config/config';
import { installedFile } from '@/lib/infra/installed-file';

/** Next is prepared only once the services are shared, or it would open a second set. */
export async function startNext(
  config: Config,
  server: Server,
  booting: Promise<unknown>,
): Promise<RequestListener> {
  const [{ default: next }] = await Promise.all([import('next'), booting]);
  const app = next({
    dev: config.development,
    dir: installedFile('.'),
    port: config.port,
    httpServer: server,
  });
  await app.prepare();
  return app.getRequestHandler();
}
