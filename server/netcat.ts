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

/** Most netcats never half-close, so silence has to end a paste too. `nc -w 5` must outlast it. */
const SILENCE_MS = 4.5 * SECOND;
/**
 * A client that fell silent may only have paused, so it is heard for this long after it has its link.
 * One that never closes waits as long to exit.
 */
const AFTERWORD_MS = 5.5 * SECOND;
/** A client that has paused for this long before is feeding on a slow command, and is heard for longer. */
const PAUSE_MS = SECOND;
/** Those past this are turned away with a sentence. They linger, so the budget's share is larger. */
const MAX_CONNECTIONS_PER_ADDRESS = 16;

type Next = IteratorResult<Uint8Array, unknown>;

/** Null if nothing came in time. */
function orSilence(next: Promise<Next>, silenceMs: number): Promise<Next | null> {
  return new Promise((resolve, reject) => {
    // A busy process runs late timers before it reads its sockets, so they get a turn first.
    const timer = setTimeout(() => void nextTurn().then(() => resolve(null)), silenceMs);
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
function listenTo(socket: Socket, uploadTimeoutMs: number) {
  const chunks: AsyncIterator<Uint8Array> = socket.iterator({ destroyOnReturn: false });
  const silenceMs = Math.min(SILENCE_MS, uploadTimeoutMs / 2);
  let afterwordMs = Math.min(AFTERWORD_MS, uploadTimeoutMs / 2);
  let begun = false;
  /** The read that silence gave up on. */
  let unanswered: Promise<Next> | null = null;

  async function pull(controller: ReadableStreamDefaultController<Uint8Array>) {
    const [reading, since] = [chunks.next(), performance.now()];
    const next = await (begun ? orSilence(reading, silenceMs) : reading);
    if (next && !next.done) {
      if (begun && performance.now() - since >= PAUSE_MS) afterwordMs = uploadTimeoutMs;
      begun = true;
      return controller.enqueue(next.value);
    }
    if (!next) unanswered = reading;
    if (!socket.writableEnded) await stillConnected(socket);
    controller.close();
  }

  /** A line for a client that goes on after its paste has ended, and nothing for any other. */
  async function warningIfCut(): Promise<string> {
    const next = unanswered && (await orSilence(unanswered, afterwordMs));
    if (!next || next.done) return '';
    return `Warning: The paste was cut at a pause of over ${silenceMs / SECOND} seconds, and the rest was not saved. Send slow output with curl or pastewell.\n`;
  }
  return { body: new ReadableStream({ pull }, { highWaterMark: 0 }), warningIfCut };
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
  const { body, warningIfCut } = listenTo(socket, uploadTimeoutMs);
  const init = { method: 'POST', body, duplex: 'half' };
  const reply = await respond({ route: netcatRoute, params: {} }, new Request(siteUrl, init), {
    client: { address: clientAddress },
    requestId: randomUUID(),
    canSendGzip: false,
  });
  if (!reply.ok) return hangUp(socket, await reply.text());
  socket.write(await reply.text());
  await hangUp(socket, await warningIfCut());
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
