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

/** A log that is sent line by line stays well within an address's pace. */
const CHUNKS_PER_REQUEST = 1000;
/**
 * Those that come after the reply serve nobody. A busy instance parses too few in a second for the
 * other rate to put a flood ahead of its pace.
 */
const DISCARDED_CHUNKS_PER_REQUEST = 50;

const FLOODING = new PastewellError(
  'rate_limited',
  'Your IP address is making requests too quickly. Try again in a few seconds.',
);

export class Connections {
  private readonly open = new Map<Socket, Connection>();
  private readonly socketsOf = new Map<string, Set<Socket>>();

  constructor(
    private readonly services: Services,
    private readonly reception: Reception,
  ) {}

  admit(socket: Socket): void {
    const { network, trusted } = this.reception.peerOf(socket);
    const address = trusted ? null : network;
    try {
      if (address !== null && this.reception.pace.isFlooding(address)) throw FLOODING;
      const held = new Set([this.services.budgets.connections.take(address)]);
      this.open.set(socket, { address, held });
      const siblings = (this.socketsOf.get(network) ?? new Set()).add(socket);
      this.socketsOf.set(network, siblings);
      socket.once('close', () => {
        this.open.delete(socket);
        siblings.delete(socket);
        if (this.socketsOf.get(network)?.size === 0) this.socketsOf.delete(network);
        for (const release of held) release();
      });
    } catch (error) {
      this.refuse(socket, address, error);
    }
  }

  /**
   * A flood connects again as soon as it is refused, and everyone else would wait behind it in the
   * kernel's queue. So its refusals are paced too.
   */
  private refuse(socket: Socket, address: string | null, error: unknown): void {
    const { log, budgets } = this.services;
    const { pace } = this.reception;
    const problem = toProblem(error, log);
    const hangUp = () =>
      hangUpWith(socket, problem.status, problem.detail, problemHeaders(problem));
    if (address === null) return hangUp();
    pace.count(address);
    if (!pace.isFlooding(address)) return hangUp();
    try {
      socket.once('close', budgets.refusedConnections.take(null));
    } catch {
      return hangUp();
    }
    // Node starts reading on the next tick, and nothing on this connection may be parsed.
    process.nextTick(() => socket.pause());
    setTimeout(hangUp, pace.waitMs(address));
  }

  /**
   * Holds back a pipelined request until the replies before it have been sent. A reply that is queued
   * behind another never emits `close`, so nothing that it took would be given back.
   */
  oneAtATime(handle: RequestListener): RequestListener {
    return (request, response) => {
      if (request.headers['transfer-encoding']) this.countChunks(request, response);
      if (response.socket) handle(request, response);
      else this.enqueue(request, response, handle);
    };
  }

  /** Each chunk of a body is a call from Node's parser, and a chunk can be one byte. */
  private countChunks(request: IncomingMessage, response: ServerResponse): void {
    const address = this.open.get(request.socket)?.address ?? null;
    if (address === null) return;
    let chunks = 0;
    const { push } = request;
    request.push = (chunk: unknown) => {
      const perRequest = response.writableEnded ? DISCARDED_CHUNKS_PER_REQUEST : CHUNKS_PER_REQUEST;
      if (++chunks % perRequest === 0) this.charge(address);
      return push.call(request, chunk);
    };
    // Node discards the body of a request that nobody has read, and those chunks would go uncounted.
    request.read(0);
    response.once('finish', () => request.resume());
  }

  private enqueue(request: IncomingMessage, response: ServerResponse, handle: RequestListener) {
    const { socket } = request;
    const connection = this.open.get(socket);
    if (!connection) return;
    const { address, held } = connection;
    if (address !== null) this.charge(address);
    if (socket.destroyed) return;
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

  /** For what Node has parsed unasked. It cannot be made to wait, so a flood loses its connections. */
  private charge(address: string): void {
    const { pace } = this.reception;
    pace.count(address);
    if (!pace.isFlooding(address)) return;
    for (const socket of this.socketsOf.get(address) ?? []) socket.destroy();
    this.socketsOf.delete(address);
  }
}
