// Asks the site's public URLs what its visitors will, to find what a proxy or CDN changes or refuses.
import type { Config } from '@/lib/infra/config/config';
import { ownOrigin } from '@/lib/infra/data-dir/running-server';
import { errorCode, reasonOf } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import { ask, type Reply, tookTooLong } from './ask';
import { type Outcome, type Site, those, type Trial } from './trial';

/** A proxy that refuses a length does so at once. One that takes it may wait for the body in silence. */
const REFUSAL_WITHIN_MS = 3 * SECOND;

const healthOf = (origin: string) => ask(`${origin}/healthz`).catch((error: Error) => error);

/** A status is not enough: Caddy gives an empty 200 for a name that it does not know. */
const isOurs = (reply: Reply | Error) => 'text' in reply && reply.text === 'ok';

const largestRequest = ({ maxPasteBytes, offeredFileBytes, s3 }: Config) =>
  Math.max(maxPasteBytes, s3?.directUploads ? 0 : offeredFileBytes);

async function refusesUploads(config: Config) {
  const [{ siteUrl }, bytes] = [config, largestRequest(config)];
  const headers = { 'Content-Length': bytes, Expect: '100-continue' };
  const asking = ask(`${siteUrl}/healthz`, { method: 'POST', headers }, REFUSAL_WITHIN_MS);
  return (
    (await asking.catch(() => null))?.status === 413 &&
    `A proxy refuses uploads of ${formatSize(bytes)}, which the site allows. ` +
      "Raise its limit (nginx's client_max_body_size), or lower MAX_FILE_BYTES and MAX_PASTE_BYTES."
  );
}

/** The content host has no API, and the site has. Only the Host header tells them apart. */
async function losesHost({ siteUrl, contentUrl }: Config, origin: string) {
  if (siteUrl === contentUrl) return false;
  const { status } = await ask(`${origin}/api/v1/openapi.json`, { method: 'HEAD' });
  return (
    status === (origin === siteUrl ? 404 : 200) &&
    `${origin} is taken for the ${status === 200 ? 'site' : 'content host'}. Make the proxy pass on the Host header, ` +
      'and check that the server has the same APP_URL and CONTENT_URL.'
  );
}

async function refusesPython(origin: string) {
  const headers = { 'User-Agent': 'Python-urllib/3.12' };
  return (
    (await ask(`${origin}/healthz`, { headers })).status === 403 &&
    `A proxy refuses Python's urllib at ${origin}. On Cloudflare, turn off Browser Integrity Check.`
  );
}

/** The server has no TLS of its own, so a site on HTTPS is sure to have a proxy. */
const trustsNoProxy = ({ siteUrl, trustedProxies, role }: Config) =>
  siteUrl.startsWith('https:') &&
  trustedProxies.length === 0 &&
  role !== 'worker' &&
  'TRUSTED_PROXIES is not set, so all visitors share the limits and bans of one IP address. Set it to the address of the proxy.';

function describe(reply: Reply | Error): string {
  if (reply instanceof Error)
    return tookTooLong(reply) ? 'it took too long' : reasonOf(reply).trim();
  return reply.status === 200 ? 'something else answers there' : `it answered ${reply.status}`;
}

/** Why visitors may well get through where this machine does not. */
function excuseFor(reply: Reply | Error, { role, host }: Config, origin: string) {
  if (role === 'worker') return 'A worker serves no visitors, so check from an instance that does.';
  if (!(reply instanceof Error)) {
    const asksForLogin = [302, 303, 307, 401, 403].includes(reply.status);
    return asksForLogin && 'That is expected only if a login stands in front of the site.';
  }
  const mayBeContained = ['0.0.0.0', '::'].includes(host) && errorCode(reply) === 'ECONNREFUSED';
  const isLoopback = ['localhost', '127.0.0.1'].includes(new URL(origin).hostname);
  return mayBeContained && isLoopback && 'That is expected only inside a container.';
}

async function unreached(config: Config, origin: string, reply: Reply | Error): Promise<Outcome> {
  const { host } = new URL(origin);
  const target = 'location' in reply && reply.location ? URL.parse(reply.location) : null;
  if (
    origin.startsWith('http:') &&
    target?.protocol === 'https:' &&
    target.pathname === '/healthz'
  ) {
    const setting = origin === config.siteUrl ? 'APP_URL' : 'CONTENT_URL';
    throw new Error(`${host} redirects to HTTPS, so begin ${setting} with https://.`);
  }
  const silent = `${origin} does not reach the site from this machine (${describe(reply)}).`;
  const own = await healthOf(ownOrigin(config));
  if (tookTooLong(own)) throw new Error(`${silent} The server here does not answer either.`);
  const excuse = isOurs(own)
    ? excuseFor(reply, config, origin)
    : 'No server is running here. Start it, and check again.';
  if (excuse) return { note: '', warnings: [`${silent} ${excuse}`] };
  throw new Error(`${silent} The server is up, so check DNS, the proxy and its certificate.`);
}

async function tryOrigin(config: Config, origin: string): Promise<Outcome> {
  const reply = await healthOf(origin);
  if (!isOurs(reply)) return unreached(config, origin, reply);
  const isSite = origin === config.siteUrl;
  const found = await Promise.all([
    losesHost(config, origin),
    isSite && refusesUploads(config),
    refusesPython(origin),
  ]);
  return {
    note: `${origin} answers.`,
    problems: those(...found),
    warnings: those(isSite && trustsNoProxy(config)),
  };
}

export function publicUrls({ config }: Site): Trial[] {
  if (config.local) return [];
  return [...new Set([config.siteUrl, config.contentUrl])].map((origin) => ({
    name: origin === config.siteUrl ? 'Site' : 'Content host',
    run: () => tryOrigin(config, origin),
  }));
}
