import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Client } from '@/lib/callers/client';
import type { Services } from '@/lib/services';
import type { HostRole } from './hosts';

/** What the server that received a request knows of it, beyond the Web `Request`. */
export interface Connection {
  client: Client;
  requestId?: string | null;
  /** Next drops Content-Encoding from a handler's reply, so only the front can send stored gzip. */
  canSendGzip: boolean;
  /** The request's body, without the cost of a web stream. */
  incoming?: IncomingMessage;
  /** Emits `close` once the reply has been sent, or its reader has gone. */
  outgoing?: Pick<ServerResponse, 'once' | 'closed' | 'setTimeout' | 'socket'>;
}

export interface Context extends Omit<Connection, 'requestId'> {
  services: Services;
  request: Request;
  url: URL;
  host: HostRole;
}
