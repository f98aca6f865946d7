import { loadConfig } from '@/lib/infra/config/load-config';
import { boot, exitWith } from './boot';
import { Connections } from './connections';
import { createFront } from './front';
import { HttpServer } from './http-server';
import { listenForNetcat } from './netcat';
import { startNext } from './next-app';
import { createWorkerFront } from './worker-front';

async function serve(): Promise<void> {
  const config = loadConfig();
  const http = new HttpServer(config);
  // The database opens in its own thread while Next loads in this one.
  const booting = boot(config);
  const [{ services, reception, close }, next] = await Promise.all([
    booting,
    config.role === 'worker' ? null : startNext(config, http.server, booting),
  ]);
  const { log } = services;

  const netcat = next && (await listenForNetcat(services));
  const front = next ? await createFront(services, reception, next) : createWorkerFront(reception);
  const connections = new Connections(services, reception);
  http.server.on('connection', (socket) => connections.admit(socket));
  await http.listen(connections.oneAtATime(front));
  const data = config.postgres && config.s3 ? '' : ` (data in ${config.dataDir})`;
  log.info(`Pastewell is ready at ${config.siteUrl}${data}`);

  async function shutDown(signal: string): Promise<void> {
    // A terminal and npm each pass on the same Ctrl+C.
    if (services.shutdown.signal.aborted) return;
    log.info({ signal }, 'Shutting down');
    services.shutdown.abort();
    await Promise.all([http.drain(), netcat?.drain()]);
    await close();
    log.info('Stopped');
    process.exit(0);
  }
  process.on('SIGTERM', shutDown).on('SIGINT', shutDown);
}

await serve().catch(exitWith);
