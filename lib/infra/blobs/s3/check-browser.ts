// The part of a bucket's check that is done as a visitor would do it, with no credentials.
import { urlToHttpOptions } from 'node:url';
import { MINUTE } from '@/lib/shared/units/duration';
import type { S3Config } from '../../config/stack-config';
import { exchange, type Reply } from './exchange';
import { CLOCK_REMEDY, settingOf, storeOf } from './remedy';

/** AWS refuses a signature at 15 minutes. */
const NOTABLE_SKEW_MS = 5 * MINUTE;
const OR_THROUGH_APP = 'or set S3_DIRECT_UPLOADS=false';

export interface Findings {
  problems: string[];
  warnings: string[];
}

const isLoopback = ({ hostname }: URL) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
const isInternal = (url: URL) =>
  isLoopback(url) ||
  /^[\w-]+$|\.(local|internal|svc)$|^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/.test(
    url.hostname,
  );

function send(config: S3Config, url: URL, method: string, headers = {}, body?: Uint8Array) {
  const limits = { replyMs: config.timeoutMs, stallMs: config.timeoutMs };
  return exchange({ ...urlToHttpOptions(url), method, headers }, body, limits);
}

function allows({ headers }: Reply, what: 'origin' | 'methods', value: string) {
  const allowed = `${headers[`access-control-allow-${what}`] ?? ''}`.toLowerCase().split(/\s*,\s*/);
  return allowed.includes('*') || allowed.includes(value.toLowerCase());
}

const succeeded = ({ statusCode }: Reply) => statusCode >= 200 && statusCode < 300;

function checkAddress(config: S3Config, upload: URL, site: URL, { problems, warnings }: Findings) {
  const endpoint = settingOf(config, 'ENDPOINT');
  if (site.protocol === 'https:' && upload.protocol === 'http:') {
    problems.push(
      `The site is on HTTPS and ${endpoint} is not, so browsers will refuse to upload large files to it. Use an https:// address, ${OR_THROUGH_APP}.`,
    );
  } else if (isInternal(upload) && !isInternal(site)) {
    warnings.push(
      `Large files are sent straight to ${upload.host}, which visitors may be unable to reach. Give ${endpoint} a public address, ${OR_THROUGH_APP}.`,
    );
  }
}

/** Sends `body` to a presigned URL as a page of the site would. False if the store did not take it. */
export async function checkDirectUpload(
  config: S3Config,
  { uploadUrl, siteUrl, body }: { uploadUrl: string; siteUrl: string; body: Uint8Array },
  findings: Findings,
): Promise<boolean> {
  const [upload, site] = [new URL(uploadUrl), new URL(siteUrl)];
  const Origin = site.origin;
  checkAddress(config, upload, site, findings);

  const preflight = await send(config, upload, 'OPTIONS', {
    Origin,
    'Access-Control-Request-Method': 'PUT',
  });
  const put = await send(config, upload, 'PUT', { Origin, 'Content-Length': body.length }, body);

  const corsAllows =
    succeeded(preflight) &&
    allows(preflight, 'origin', Origin) &&
    allows(preflight, 'methods', 'PUT') &&
    (!succeeded(put) || allows(put, 'origin', Origin));
  if (!corsAllows) {
    findings.problems.push(
      `The CORS rules of the bucket ${config.bucket} do not let pages of ${Origin} upload large files. Apply deploy/s3/cors.json with that origin (on MinIO, add it to MINIO_API_CORS_ALLOW_ORIGIN), ${OR_THROUGH_APP}.`,
    );
  }
  if (succeeded(put)) return true;
  const code = /<Code>(\w{1,64})</.exec(put.body.toString())?.[1] ?? `status ${put.statusCode}`;
  findings.problems.push(
    `The store refused an upload to a presigned URL (${code}). Check that the bucket's policy allows one from any address and with no encryption header, ${OR_THROUGH_APP}.`,
  );
  return false;
}

/** Asks for an object that exists, with no signature. Any reply also shows the store's clock. */
export async function checkUnsigned(config: S3Config, objectUrl: URL, findings: Findings) {
  const sentAt = Date.now();
  const reply = await send(config, objectUrl, 'GET');
  if (succeeded(reply)) {
    findings.problems.push(
      `Anyone can read the bucket ${config.bucket} with no credentials, which bypasses passwords and view limits. Turn off its public access.`,
    );
  }
  const skewMs = Math.abs(Date.parse(reply.headers.date ?? '') - sentAt);
  if (skewMs > NOTABLE_SKEW_MS) {
    findings.warnings.push(
      `This machine's clock is ${Math.round(skewMs / MINUTE)} minutes from that of ${storeOf(config)}. ${CLOCK_REMEDY}`,
    );
  }
}
