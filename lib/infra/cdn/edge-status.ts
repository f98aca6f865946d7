import http from 'node:http';
import https from 'node:https';

/** The status that a browser would get for a public address. `via` is where to ask in its place. */
export function edgeStatus(address: string, via: string | undefined, signal: AbortSignal) {
  const { host, origin, pathname } = new URL(address);
  const url = new URL(pathname, via ?? origin);
  // Not with fetch, which cannot name another Host.
  const headers = { Host: host, 'Accept-Encoding': 'gzip', 'User-Agent': 'Pastewell purge check' };
  return new Promise<number>((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { method: 'HEAD', headers, signal }, (reply) => {
        resolve(reply.resume().statusCode ?? 0);
      })
      .on('error', reject)
      .end();
  });
}
