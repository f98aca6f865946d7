// The proxy variables, read as curl reads them, and in capitals too.
import type { Agent } from 'node:http';
import net from 'node:net';
import { environment } from '../environment';
import { Failure } from '../failure';

const bare = (host: string) => host.replace(/^\[|\]$|\.$/g, '');

function isInRange(address: string, range: string): boolean {
  const [start = '', prefix] = range.split('/');
  const version = net.isIP(address);
  const width = version === 4 ? 32 : 128;
  if (net.isIP(start) !== version || !/^\d*$/.test(prefix ?? '') || Number(prefix) > width)
    return false;
  const [list, family] = [new net.BlockList(), version === 4 ? 'ipv4' : 'ipv6'] as const;
  list.addSubnet(start, Number(prefix || width), family);
  return list.check(address, family);
}

/** An entry is `*`, a name with its subdomains, an IP address or a CIDR range, and perhaps a port. */
export function isExempt(url: URL, noProxy: string): boolean {
  const [host, port] = [bare(url.hostname), url.port || (url.protocol === 'https:' ? '443' : '80')];
  return (noProxy.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    const [, named = entry, namedPort = port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
    if (namedPort !== port) return false;
    if (named === '*') return true;
    const name = bare(named).replace(/^\*?\./, '');
    return net.isIP(host) ? isInRange(host, name) : `.${host}`.endsWith(`.${name}`);
  });
}

function canDecode(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

/** Null if the request goes straight to its host. */
export function proxyFor(url: URL): URL | null {
  const scheme = url.protocol === 'https:' ? 'https' : 'http';
  const address = environment.proxies[scheme];
  if (!address || isExempt(url, environment.noProxy)) return null;
  const proxy = URL.parse(address.includes('://') ? address : `http://${address}`);
  if (proxy && /^https?:$/.test(proxy.protocol) && canDecode(`${proxy.username}:${proxy.password}`))
    return proxy;
  // Its value is left out, since it may hold a password.
  throw new Failure(
    `${scheme}_proxy must be an HTTP or HTTPS proxy, such as http://proxy.example.com:3128, with any password percent-encoded. To go without it, add ${url.hostname} to no_proxy.`,
    'usage',
  );
}

/** To follow a site's name in a message, since the fault may be the proxy's. */
export function throughProxy(url: URL): string {
  const proxy = proxyFor(url);
  return proxy ? ` through the proxy at ${proxy.host}` : '';
}

/** HTTPS goes through a tunnel. Plain HTTP does not, since most proxies tunnel only to port 443. */
export async function proxyAgent(url: URL, signal: AbortSignal): Promise<Agent | undefined> {
  const proxy = proxyFor(url);
  if (!proxy) return undefined;
  return url.protocol === 'https:'
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal })
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, { signal });
}
