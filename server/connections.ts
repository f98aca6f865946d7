// Node takes any number of connections from an address, and any number of requests on each.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import type { Release } from '@/lib/infra/limits/budget';
import type { Services } from '@/lib/services';
import { PastewellError } from '@/lib/shared/errors';
import { hangUpWith } from './malformed-request';
import type { Reception } from './reception';

interface Connection {
  /** Null for a proxy, whose connections carry many visitors. */
  address: string | null;
  /** What it and its waiting requests have taken. */
  held: Set<Release>;
}

const FLOODING = new PastewellError(
  'rate_limited',
  'Your IP address is making requests too quickly. Try again in a few seconds.',
);

export class Connections {
  private readonly open = new Map<Socket, Connection>();

  constructor(
    private readonly services: Services,
    private readonly reception: Reception,
  ) {}

  admit(socket: Socket): void {
    const { network, trusted } = this.reception.peerOf(socket);
    const address = trusted ? null : network;
    try {
      if (this.isFlooding(address)) throw FLOODING;
      const held = new Set([this.services.budgets.connections.take(address)]);
      this.open.set(socket, { address, held });
      socket.once('close', () => {
        this.open.delete(socket);
        for (const release of held) release();
      });
    } catch (error) {
      const problem = toProblem(error, this.services.log);
      hangUpWith(socket, problem.status, problem.detail, problemHeaders(problem));
    }
  }

  /**
   * Holds back a pipelined request until the replies before it have been sent. A reply that is queued
   * behind another never emits `close`, so nothing that it took would be given back.
   */
  oneAtATime(handle: RequestListener): RequestListener {
    return (request, response) =>
      response.socket ? handle(request, response) : this.enqueue(request, response, handle);
  }

  private enqueue(request: IncomingMessage, response: ServerResponse, handle: RequestListener) {
    const { socket } = request;
    const connection = this.open.get(socket);
    if (!connection) return;
    const { address, held } = connection;
    if (address !== null) this.reception.pace.count(address);
    if (socket.destroyed) return;
    // Node parses all the requests in a read, which can be thousands, before anything can stop it.
    if (this.isFlooding(address)) return this.closeAllOf(address);
    let release: Release;
    try {
      held.add((release = this.services.budgets.pipelined.take(address)));
    } catch {
      // A refusal would have to wait in the queue too.
      return void socket.resetAndDestroy();
    }
    // Other connections get a turn between each of this one's requests.
    response.once('socket', () =>
      setImmediate(() => {
        held.delete(release);
        release();
        if (!socket.destroyed) handle(request, response);
      }),
    );
  }

  private isFlooding(address: string | null): boolean {
    return address !== null && this.reception.pace.isFlooding(address);
  }

  private closeAllOf(address: string | null): void {
    for (const [socket, connection] of this.open)
      if (connection.address === address) socket.destroy();
  }
}
