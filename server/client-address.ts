import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import proxyAddr from 'proxy-addr';
import { networkOf } from '@/lib/callers/client';
import type { Services } from '@/lib/services';

interface Peer {
  network: string;
  trusted: boolean;
}

/** Some proxies add the port that the client came from. */
const withoutPort = (hop: string) => hop.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');

export function clientAddresses({ config, log }: Pick<Services, 'config' | 'log'>) {
  const trusts = proxyAddr.compile(config.trustedProxies);
  const peers = new WeakMap<Socket, Peer>();
  let warned = false;

  function peerOf(socket: Socket): Peer {
    const known = peers.get(socket);
    if (known) return known;
    const address = socket.remoteAddress ?? 'gone';
    const peer = { network: networkOf(address) ?? address, trusted: trusts(address, 0) };
    peers.set(socket, peer);
    return peer;
  }

  function warnOnce({ remoteAddress = '' }: Socket): void {
    // From a public address the header is more likely a forgery than a proxy's.
    if (!ipaddr.isValid(remoteAddress) || ipaddr.process(remoteAddress).range() === 'unicast')
      return;
    warned = true;
    log.warn(
      `A proxy at ${remoteAddress} is not in TRUSTED_PROXIES, so all its visitors share one rate limit`,
    );
  }

  function addressOf({ socket, headers }: IncomingMessage): string {
    const peer = peerOf(socket);
    const forwarded = headers['x-forwarded-for'];
    if (typeof forwarded !== 'string') return peer.network;
    if (!peer.trusted) {
      if (!warned) warnOnce(socket);
      return peer.network;
    }
    const hops = forwarded.split(',').map((hop) => withoutPort(hop.trim()));
    return networkOf(hops.findLast((hop) => !trusts(hop, 0)) ?? hops[0] ?? '') ?? peer.network;
  }

  return { addressOf, peerOf };
}
