import { once } from 'node:events';
import http, { type IncomingMessage, type RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { LINGER_MS } from '@/lib/http/read-body';
import type { Config } from '@/lib/infra/config/config';
import { StartupError } from '@/lib/infra/startup-error';
import { errorCode } from '@/lib/infra/system-error';
import { RESERVATION_MS } from '@/lib/shared/limits';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { explainMalformedRequest } from './malformed-request';

const HEADERS_TIMEOUT_MS = 15 * SECOND;
/** Longer than load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 65 * SECOND;
/** Ends a connection on which nothing moves. A large reply has DOWNLOAD_TIMEOUT instead. */
const SILENT_SOCKET_MS = 2 * MINUTE;
/** Inside the 30 seconds that most supervisors allow, with time left to close the database. */
export const DRAIN_MS = 20 * SECOND;

/** After an early refusal Node would read the rest of the body, however long, to reuse the socket. */
function limitLingering(request: IncomingMessage, socket: Socket): void {
  if (request.complete) return;
  setTimeout(() => request.complete || socket.destroy(), LINGER_MS).unref();
}

/** The listening socket: its time limits, and a shutdown that finishes what it has begun. */
export class HttpServer {
  readonly server: http.Server;
  private draining = false;

  constructor(private readonly config: Config) {
    // Later than the handlers' own deadlines, whose replies explain themselves.
    const requestTimeout = RESERVATION_MS + HEADERS_TIMEOUT_MS;
    this.server = http.createServer({
      requestTimeout,
      headersTimeout: HEADERS_TIMEOUT_MS,
      keepAliveTimeout: KEEP_ALIVE_MS,
      connectionsCheckingInterval: 5 * SECOND,
      requireHostHeader: false,
    });
    this.server.on('checkExpectation', (...both) => this.server.emit('request', ...both));
    this.server.on('clientError', explainMalformedRequest);
    this.server.timeout = Math.max(SILENT_SOCKET_MS, 2 * config.uploadTimeoutMs);
  }

  async listen(handle: RequestListener): Promise<void> {
    const { host, port } = this.config;
    this.server.on('request', (request, response) => {
      if (this.draining) response.setHeader('Connection', 'close');
      // A request whose body is cancelled lets go of its socket.
      const { socket, headers } = request;
      if (headers['content-length'] ?? headers['transfer-encoding'])
        response.on('finish', () => limitLingering(request, socket));
      handle(request, response);
    });
    try {
      await once(this.server.listen({ host, port, backlog: 4096 }), 'listening');
    } catch (error) {
      throw new StartupError(
        errorCode(error) === 'EADDRINUSE'
          ? `Port ${port} is already in use. Stop what is using it, or set PORT to a free port.`
          : `It cannot listen on ${host} port ${port} (${errorCode(error)}). Check HOST and PORT.`,
      );
    }
  }

  /** Takes no new connections, and closes each of the rest as its request ends. */
  async drain(): Promise<void> {
    this.draining = true;
    const closed = new Promise((resolve) => this.server.close(resolve));
    const closeIdle = setInterval(() => this.server.closeIdleConnections(), 100);
    await Promise.race([
      closed,
      // In development an open page holds a hot-reload socket, which never ends.
      new Promise((resolve) => setTimeout(resolve, this.config.development ? 0 : DRAIN_MS)),
    ]);
    clearInterval(closeIdle);
    this.server.closeAllConnections();
  }
}
