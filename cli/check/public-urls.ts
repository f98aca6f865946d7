// Asks the site's public URLs what its visitors will, to find what a proxy or CDN changes or refuses.
import http from 'node:http';
import https from 'node:https';
import type { Config } from '@/lib/infra/config/config';
import { ownOrigin } from '@/lib/infra/data-dir/running-server';
import { reasonOf } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';
import { formatSize } from '@/lib/shared/units/size';
import { type Outcome, type Site, those, type Trial } from './trial';

const ANSWER_WITHIN_MS = 10 * SECOND;
/** A proxy that refuses a length does so at once. One that takes it may wait for the body in silence. */
const REFUSAL_WITHIN_MS = 3 * SECOND;

/** Not with fetch, which cannot announce a body without sending it. */
function statusOf(url: string, options: http.RequestOptions = {}, withinMs = ANSWER_WITHIN_MS) {
  return new Promise<number>((resolve, reject) => {
    const request = (url.startsWith('https:') ? https : http).request(url, {
      ...options,
      agent: false,
      signal: AbortSignal.timeout(withinMs),
    });
    const settle = (status = 0) => (resolve(status), request.destroy());
    request.on('response', (reply) => settle(reply.statusCode)).on('continue', () => settle(100));
    request.on('error', reject).flushHeaders();
  });
}

const isHealthy = (origin: string) =>
  statusOf(`${origin}/healthz`).then(
    (status) => status === 200 || `it answered ${status}`,
    (error: Error) => (error.name === 'AbortError' ? 'it took too long' : reasonOf(error)),
  );

function largestRequest(config: Config): number {
  const { maxPasteBytes, maxFileBytes, s3, cdn, cloudflareMaxUploadBytes } = config;
  const cdnLimit = cdn?.provider === 'cloudflare' ? cloudflareMaxUploadBytes : Infinity;
  return Math.max(maxPasteBytes, s3?.directUploads ? 0 : Math.min(maxFileBytes, cdnLimit));
}

async function refusesUploads(config: Config) {
  const [{ siteUrl }, bytes] = [config, largestRequest(config)];
  const headers = { 'Content-Length': bytes, Expect: '100-continue' };
  const asking = statusOf(`${siteUrl}/healthz`, { method: 'POST', headers }, REFUSAL_WITHIN_MS);
  return (
    (await asking.catch(() => 0)) === 413 &&
    `A proxy refuses uploads of ${formatSize(bytes)}, which the site allows. ` +
      "Raise its limit (nginx's client_max_body_size), or lower MAX_FILE_BYTES and MAX_PASTE_BYTES."
  );
}

/** The content host has no API, and the site has. Only the Host header tells them apart. */
async function losesHost({ siteUrl, contentUrl }: Config, origin: string) {
  if (siteUrl === contentUrl) return false;
  const hasApi = (await statusOf(`${origin}/api/v1/openapi.json`, { method: 'HEAD' })) !== 404;
  return (
    hasApi !== (origin === siteUrl) &&
    `${origin} is taken for the ${hasApi ? 'site' : 'content host'}. Make the proxy pass on the Host header, ` +
      'and check that the server has the same APP_URL and CONTENT_URL.'
  );
}

async function refusesPython(origin: string) {
  const headers = { 'User-Agent': 'Python-urllib/3.12' };
  return (
    (await statusOf(`${origin}/healthz`, { headers })) === 403 &&
    `A proxy refuses Python's urllib at ${origin}. On Cloudflare, turn off Browser Integrity Check.`
  );
}

async function tryOrigin(config: Config, origin: string): Promise<Outcome> {
  const note = `${origin} answers.`;
  const healthy = await isHealthy(origin);
  if (healthy !== true) {
    const silent = `${origin} does not reach the site (${healthy}).`;
    if ((await isHealthy(ownOrigin(config))) === true)
      throw new Error(`${silent} The server is up, so check DNS, the proxy and its certificate.`);
    return { note, warnings: [`${silent} No server is running here. Start it, and check again.`] };
  }
  const found = await Promise.all([
    losesHost(config, origin),
    origin === config.siteUrl && refusesUploads(config),
    refusesPython(origin),
  ]);
  return { note, problems: those(...found) };
}

export function publicUrls({ config }: Site): Trial[] {
  if (config.local) return [];
  return [...new Set([config.siteUrl, config.contentUrl])].map((origin) => ({
    name: origin === config.siteUrl ? 'Site' : 'Content host',
    run: () => tryOrigin(config, origin),
  }));
}
