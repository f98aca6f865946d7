import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { findCredentials } from '@/lib/shared/credentials/credentials';
import { BOUNDS } from '../bounds';

const LINK =
  /(https?):\/\/(?:[^\s/?#@<>"'`\\]{1,300}@)?([^\s/?#@<>"'`\\(){},;|]{4,260})([^\s?#<>"'`\\]{0,500})/gi;
const PRIVATE_NAME =
  /(?:^|\.)(?:localhost|local|internal|lan|corp|home|arpa|test|invalid|example(?:\.(?:com|org|net))?)$/;
/** Parsing is the slow part, and a paste of nothing but useless links must end too. */
const MAX_PARSED = 2000;
const MAX_LENGTH = 1000;

function isPublic(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  if (isIP(address)) return ipaddr.process(address).range() === 'unicast';
  return /^[\w.-]+\.[a-z][a-z\d-]+$/.test(hostname) && !PRIVATE_NAME.test(hostname);
}

/** Links are sent to others, so they go without the parts that carry secrets: login and query. */
export class LinkList {
  private readonly links = new Set<string>();
  private readonly perHost = new Map<string, number>();
  private parsed = 0;

  constructor(private readonly ownHosts: string[]) {}

  addFrom(text: string): void {
    for (const [, scheme, host = '', path = ''] of text.matchAll(LINK)) {
      if (this.links.size === BOUNDS.links || this.parsed === MAX_PARSED) return;
      const count = this.perHost.get(host) ?? 0;
      if (count === BOUNDS.linksPerHost) continue;
      this.parsed++;
      // What closes a sentence or a Markdown link is not part of the address.
      const link = this.vet(
        `${scheme}://${host}${path}`.replace(/(?:\]\(|\)).*|[.,;:!*\]}]{1,8}$/, ''),
      );
      if (link === null || this.links.has(link)) continue;
      this.links.add(link);
      this.perHost.set(host, count + 1);
    }
  }

  all(): string[] {
    return [...this.links];
  }

  private vet(link: string): string | null {
    const url = URL.parse(link);
    if (!url) return null;
    const { href, hostname, origin } = url;
    const name = hostname.replace(/\.$/, '');
    if (!isPublic(name) || this.ownHosts.includes(name)) return null;
    return href.length > MAX_LENGTH || findCredentials(href).length > 0 ? `${origin}/` : href;
  }
}
