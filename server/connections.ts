// Node takes any number of connections from an address, and any number of requests on each.
import type { RequestListener, Server } from 'node:http';
import type { Socket } from 'node:net';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import type { Release } from '@/lib/infra/limits/budget';
import type { Services } from '@/lib/services';
import { hangUpWith } from './malformed-request';
import type { Reception } from './reception';

/** A proxy's connections carry many visitors, so they come under no one address's share. */
function holderOf({ peerOf }: Reception, socket: Socket): string | null {
  const { network, trusted } = peerOf(socket);
  return trusted ? null : network;
}

export function limitConnections({ budgets, log }: Services, reception: Reception, server: Server) {
  server.on('connection', (socket) => {
    try {
      socket.once('close', budgets.connections.take(holderOf(reception, socket)));
    } catch (error) {
      const problem = toProblem(error, log);
      hangUpWith(socket, problem.status, problem.detail, problemHeaders(problem));
    }
  });
}

/**
 * Holds back a pipelined request until the replies before it have been sent. A reply that is queued
 * behind another never emits `close`, so nothing that it took would be given back.
 */
export function oneAtATime(
  { budgets }: Services,
  reception: Reception,
  handle: RequestListener,
): RequestListener {
  const queues = new WeakMap<Socket, Set<Release>>();

  function queueOf(socket: Socket): Set<Release> {
    const known = queues.get(socket);
    if (known) return known;
    const queue = new Set<Release>();
    socket.once('close', () => queue.forEach((release) => release()));
    queues.set(socket, queue);
    return queue;
  }

  return (request, response) => {
    const { socket } = request;
    if (socket.destroyed) return;
    if (response.socket) return handle(request, response);
    let release: Release;
    try {
      release = budgets.pipelined.take(holderOf(reception, socket));
    } catch {
      // A refusal would have to wait in the queue too.
      return void socket.resetAndDestroy();
    }
    const queue = queueOf(socket).add(release);
    // Other connections get a turn between each of this one's requests.
    response.once('socket', () =>
      setImmediate(() => {
        queue.delete(release);
        release();
        if (!socket.destroyed) handle(request, response);
      }),
    );
  };
}
