// Pasting over plain TCP, as termbin does it: each connection becomes one request.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import net, { type Socket } from 'node:net';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { networkOf } from '@/lib/callers/client';
import { netcatRoute } from '@/lib/http/protocols/netcat';
import { LINGER_MS } from '@/lib/http/read-body';
import { respond } from '@/lib/http/respond';
import type { Config } from '@/lib/infra/config/config';
import type { Services } from '@/lib/services';
import { StartupError } from '@/lib/infra/startup-error';
import { errorCode } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';
import { DRAIN_MS } from './http-server';

/** Most netcats never half-close, so silence has to end a paste too. */
const SILENCE_MS = 3 * SECOND;
/** Those past this are turned away with a sentence. They linger, so the budget's share is larger. */
const MAX_CONNECTIONS_PER_ADDRESS = 16;

type Next = IteratorResult<Uint8Array, unknown>;

function orSilence(next: Promise<Next>, silenceMs: number): Promise<Next> {
  return new Promise((resolve, reject) => {
    // A busy process runs late timers before it reads its sockets, so they get a turn first.
    const end = () => void nextTurn().then(() => resolve({ done: true, value: null }));
    const timer = setTimeout(end, silenceMs);
    next.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A reset that comes hard on the last bytes is reported as a clean end. Only a write can tell. */
function stillConnected(socket: Socket): Promise<void> {
  return new Promise((resolve, reject) => {
    socket.write(new Uint8Array(), (error) => (error ? reject(error) : resolve()));
  });
}

/** A reset fails the stream, so what came before it is not saved. */
function bodyOf(socket: Socket, silenceMs: number): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array> = socket.iterator({ destroyOnReturn: false });
  let begun = false;
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>) {
    const next = await (begun ? orSilence(chunks.next(), silenceMs) : chunks.next());
    begun = true;
    if (!next.done) return controller.enqueue(next.value);
    if (!socket.writableEnded) await stillConnected(socket);
    controller.close();
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

/** Closing on a client that is still sending resets the connection, and it loses the reply. */
async function hangUp(socket: Socket, reply: string): Promise<void> {
  if (socket.destroyed) return;
  const timer = setTimeout(() => socket.destroy(), LINGER_MS);
  socket.once('close', () => clearTimeout(timer)).end(reply);
  for await (const _unwanted of socket.iterator({ destroyOnReturn: false }));
}

async function takePaste(
  { siteUrl, uploadTimeoutMs }: Config,
  socket: Socket,
  clientAddress: string,
): Promise<void> {
  const body = bodyOf(socket, Math.min(SILENCE_MS, uploadTimeoutMs / 2));
  const init = { method: 'POST', body, duplex: 'half' };
  const reply = await respond({ route: netcatRoute, params: {} }, new Request(siteUrl, init), {
    client: { address: clientAddress },
    requestId: randomUUID(),
    canSendGzip: false,
  });
  await hangUp(socket, await reply.text());
}

export async function listenForNetcat({ config, budgets, log }: Services) {
  const { host, netcatPort: port } = config;
  if (port === null) return null;

  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    const address = networkOf(socket.remoteAddress ?? '') ?? 'gone';
    socket.on('error', () => {});
    try {
      socket.once('close', budgets.netcat.take(address));
    } catch {
      return void socket.destroy();
    }
    const served =
      budgets.netcat.usedBy(address) > MAX_CONNECTIONS_PER_ADDRESS
        ? hangUp(
            socket,
            'Error: Your IP address has too many connections open. Try again shortly.\n',
          )
        : takePaste(config, socket, address);
    served.catch(() => socket.destroy());
  });

  await once(server.listen({ host, port }), 'listening').catch((error: unknown) => {
    throw new StartupError(
      `It cannot listen on ${host} port ${port} (${errorCode(error)}). Check HOST and NETCAT_PORT.`,
    );
  });
  server.on('error', (error) => log.error({ error }, 'A netcat connection was not accepted'));
  log.info(`Listening for netcat pastes on ${host} port ${port}`);

  return {
    /** Takes no new connections, and lets the rest finish. */
    drain: () => Promise.race([new Promise((resolve) => server.close(resolve)), sleep(DRAIN_MS)]),
  };
}
