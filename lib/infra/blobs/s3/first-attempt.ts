// The SDK spends more CPU on a call than the rest of a cold read takes. So the first attempt to get or
// put a body is signed and sent here. If it fails, the SDK is handed that failure as its own first
// attempt, and decides what it means, whether to retry, and how far off our clock is.
import { Readable } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import { GetObjectCommand } from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import aws4 from 'aws4';
import { sha256Hex } from '../../crypto/digest';
import { reportAnswered } from '../../metrics/s3-attempts';
import type { Bucket } from './client';
import { exchange, type Reply, type TimeLimits } from './exchange';

export interface Call {
  method: 'GET' | 'PUT';
  key: string;
  headers?: Record<string, string>;
  body?: Uint8Array;
}

/** With neither a body nor a failure, nothing was sent. */
export type Outcome = { body: Buffer } | { body?: never; failure?: Reply | Error };

const ANY_KEY = 'key';
const NOTHING_SHA256 = sha256Hex('');

/**
 * Where the SDK would send a call, and for which region it would sign, as a presigned URL shows. Null for
 * a bucket that needs another kind of signature, such as a directory bucket or a multi-region access point.
 */
export async function findRoute({ s3, Bucket }: Bucket) {
  const url = new URL(await getSignedUrl(s3, new GetObjectCommand({ Bucket, Key: ANY_KEY })));
  const [region, service] = url.searchParams.get('X-Amz-Credential')?.split('/').slice(-3) ?? [];
  if (url.searchParams.get('X-Amz-Algorithm') !== 'AWS4-HMAC-SHA256' || service !== 's3')
    return null;
  const { protocol, hostname, port } = urlToHttpOptions(url);
  const folder = url.pathname.slice(0, -ANY_KEY.length);
  return { protocol, hostname, port, host: url.host, folder, region };
}

type Route = NonNullable<Awaited<ReturnType<typeof findRoute>>>;

/** The SDK stops retrying when most calls fail, and only successes make it start again. */
async function successRecorder({ s3 }: Bucket): Promise<() => void> {
  const retries = await s3.config.retryStrategy();
  if (!('recordSuccess' in retries)) return () => {};
  const firstAttempt = await retries.acquireInitialRetryToken('');
  return () => retries.recordSuccess(firstAttempt);
}

export class FirstAttempts {
  private prepared?: { route: Route | null; recordSuccess: () => void };

  constructor(private readonly bucket: Bucket) {}

  async make(call: Call, limits: TimeLimits): Promise<Outcome> {
    const { config } = this.bucket.s3;
    const { route, recordSuccess } = (this.prepared ??= {
      route: await findRoute(this.bucket),
      recordSuccess: await successRecorder(this.bucket),
    });
    if (route === null) return {};
    const request = this.signed(route, call, await config.credentials());

    let reply: Reply;
    try {
      reply = await exchange(request, call.body, limits);
    } catch (error) {
      return { failure: error as Error };
    }
    // A write can fail with a 200 that has an error for its body.
    if (reply.statusCode !== 200 || (call.method === 'PUT' && reply.body.length > 0))
      return { failure: reply };

    reportAnswered();
    recordSuccess();
    return { body: reply.body };
  }

  private signed(
    route: Route,
    { method, key, headers, body }: Call,
    credentials: aws4.Credentials,
  ) {
    const now = new Date(Date.now() + this.bucket.s3.config.systemClockOffset);
    const { protocol, hostname, port, host, folder, region } = route;
    const path = folder + key.split('/').map(encodeURIComponent).join('/');
    const unsigned = {
      Host: host,
      'User-Agent': 'pastewell',
      'X-Amz-Date': now.toISOString().replace(/[-:]|\.\d+/g, ''),
      'X-Amz-Content-Sha256': body ? sha256Hex(body) : NOTHING_SHA256,
      ...headers,
    };
    const signed = aws4.sign(
      { service: 's3', region, method, path, headers: unsigned },
      credentials,
    );
    return { protocol, hostname, port, method, path, headers: signed.headers };
  }
}

/** A step for a command's middleware, which gives `failure` in place of sending the first request. */
export function replaying(failure: Reply | Error | undefined) {
  return <Args, Result>(next: (args: Args) => Promise<Result>) =>
    async (args: Args): Promise<Result> => {
      const first = failure;
      failure = undefined;
      if (!first) return next(args);
      if (first instanceof Error) throw first;
      // Steps this far in have only a response. The output is made from it further out.
      return { response: { ...first, body: Readable.from(first.body) } } as Result;
    };
}

/** Last before the network, so that the SDK's parsing, signing, retries and our metrics all see it. */
export const INNERMOST = { step: 'deserialize', priority: 'low' } as const;
