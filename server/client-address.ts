import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import proxyAddr from 'proxy-addr';
import { networkOf } from '@/lib/callers/client';
import type { Services } from '@/lib/services';

interface Peer {
  network: string;
  trusted: boolean;
}

/** Some proxies add the port that the client came from. */
const withoutPort = (hop: string) => hop.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');

export function clientAddresses({ config }: Pick<Services, 'config'>) {
  const trusts = proxyAddr.compile(config.trustedProxies);
  const peers = new WeakMap<Socket, Peer>();

  function peerOf(socket: Socket): Peer {
    const known = peers.get(socket);
    if (known) return known;
    const address = socket.remoteAddress ?? 'gone';
    const peer = { network: networkOf(address) ?? address, trusted: trusts(address, 0) };
    peers.set(socket, peer);
    return peer;
  }

  function addressOf({ socket, headers }: IncomingMessage): string {
    const peer = peerOf(socket);
    const forwarded = headers['x-forwarded-for'];
    if (typeof forwarded !== 'string' || !peer.trusted) return peer.network;
    const hops = forwarded.split(',').map((hop) => withoutPort(hop.trim()));
    return networkOf(hops.findLast((hop) => !trusts(hop, 0)) ?? hops[0] ?? '') ?? peer.network;
  }

  return { addressOf, peerOf };
}
