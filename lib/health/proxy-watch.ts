// Settings that are wrong only behind a proxy. Anyone can send a proxy's headers, so only their
// presence is looked at, and only who sent them decides whether they are believed.
import ipaddr from 'ipaddr.js';
import type { Infrastructure } from '@/lib/infra/infrastructure';

/** A request that came with a proxy's headers. */
export interface Forwarded {
  /** The address at the other end of its connection. */
  peer: string;
  /** The peer is in `TRUSTED_PROXIES`. */
  trusted: boolean;
  /** It has `X-Forwarded-For`. */
  namesClient: boolean;
}

export class ProxyWatch {
  /** By key. They stand until a restart, which a change of settings needs anyway. */
  readonly warnings = new Map<string, string>();
  private readonly logged = new Set<string>();
  private hasSeenSoundProxy = false;

  constructor(private readonly parts: Pick<Infrastructure, 'config' | 'log'>) {}

  /** `byAdmin` says that an admin made the request, who has no reason to forge a header. */
  note(request: Forwarded, { byAdmin = false } = {}): void {
    const { config, log } = this.parts;
    const { peer, trusted, namesClient } = request;
    if (trusted && namesClient) this.hasSeenSoundProxy = true;
    if ((trusted && namesClient && config.hasAppUrl) || !ipaddr.isValid(peer)) return;

    const address = ipaddr.process(peer);
    const range = address.range();
    if (range === 'unicast' && !trusted && !byAdmin) return;
    // A private address may be a visitor's on the same network, which is worth a log line and no
    // more. But this server has no TLS of its own, so a site on HTTPS is sure to have a proxy.
    const lacksItsProxy = config.siteUrl.startsWith('https:') && config.trustedProxies.length === 0;
    const isCertain = byAdmin || trusted || range === 'loopback' || lacksItsProxy;

    for (const [key, message] of this.warningsOn({ ...request, peer: address.toString() })) {
      if (isCertain && !this.warnings.has(key)) this.warnings.set(key, message);
      if (this.logged.has(key)) continue;
      this.logged.add(key);
      log.warn(message);
    }
  }

  /** After a restart, a warning's absence means nothing until a request shows that it was heeded. */
  isUndecided(key: string): boolean {
    if (key === 'proxy.app-url') return !this.parts.config.hasAppUrl;
    return key.startsWith('proxy.') && !this.hasSeenSoundProxy;
  }

  private *warningsOn({ peer, trusted, namesClient }: Forwarded): Iterable<[string, string]> {
    const { hasAppUrl, siteUrl } = this.parts.config;
    const sharing = 'so all its visitors share the limits and bans of one IP address';
    if (!hasAppUrl) {
      yield [
        'proxy.app-url',
        `A request came through a proxy, but APP_URL is not set, so links point at ${siteUrl}. Set APP_URL to the URL that visitors use.`,
      ];
    }
    if (!trusted) {
      yield [
        'proxy.untrusted',
        `A proxy at ${peer} is not in TRUSTED_PROXIES, ${sharing}. If the proxy is yours, add it.`,
      ];
    } else if (!namesClient) {
      yield [
        'proxy.no-client',
        `The proxy at ${peer} does not send X-Forwarded-For, ${sharing}. Configure it to send that header.`,
      ];
    }
  }
}
