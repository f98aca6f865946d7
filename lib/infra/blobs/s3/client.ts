import { createHash } from 'node:crypto';
import { S3Client } from '@aws-sdk/client-s3';
import type { S3Config } from '../../config/stack-config';
import type { Logger } from '../../log/log';
import { reportingAttempts } from '../../metrics/s3-attempts';
import { failureOf } from './failure';

const MAX_ATTEMPTS = 3;
/** A download of a large file holds one for as long as its reader takes. */
export const MAX_SOCKETS = 1024;

export function s3Client({ endpoint, region, timeoutMs }: S3Config): S3Client {
  const client = new S3Client({
    endpoint,
    region,
    forcePathStyle: endpoint !== undefined,
    // The SDK backs off with jitter, longer after SlowDown, and stops retrying when most calls fail.
    maxAttempts: MAX_ATTEMPTS,
    // Its default would sign the checksum of an empty body into a presigned address.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      connectionTimeout: timeoutMs,
      requestTimeout: timeoutMs,
      throwOnRequestTimeout: true,
      httpAgent: { maxSockets: MAX_SOCKETS },
      httpsAgent: { maxSockets: MAX_SOCKETS },
    },
  });
  // The SDK's errors do not say which call failed, and the remedy depends on it.
  client.middlewareStack.add(
    (next, { commandName }) =>
      (args) =>
        next(args).catch((error: unknown) => {
          failureOf(error).operation = commandName?.replace(/Command$/, '');
          throw error;
        }),
    { step: 'initialize' },
  );
  return reportingAttempts(client);
}

export interface Bucket {
  s3: S3Client;
  Bucket: string;
  log: Logger;
}

/** The one checksum that every maker's store takes. */
export const md5Of = (body: Uint8Array | string) => createHash('md5').update(body).digest('base64');

export const stalled = () => new Error('S3 stopped sending a body.');

/** A missing bucket is a 404 too, and must not pass for a missing body. */
export function nullIfNoSuchKey(error: unknown): null {
  if (error instanceof Error && error.name === 'NoSuchKey') return null;
  throw error;
}
