// What can be read from a failed call. This imports only the SDK's types, so it loads no client.
import type { S3ServiceException } from '@aws-sdk/client-s3';

export interface Failure
  extends Error, Partial<Pick<S3ServiceException, '$metadata' | '$response'>> {
  /** The call that failed, such as `PutObject`. Our client adds it. */
  operation?: string;
  /** The region that the store expected. */
  Region?: string;
}

export const failureOf = (error: unknown): Failure =>
  error instanceof Error ? error : new Error(String(error));

export const statusOf = (error: unknown) => failureOf(error).$metadata?.httpStatusCode;

export const isNotImplemented = (error: unknown) =>
  statusOf(error) === 501 || failureOf(error).name === 'NotImplemented';

/** The store is up and has the bucket, but will not do this. */
export const isRefusal = (error: unknown) =>
  isNotImplemented(error) || [400, 403, 405].includes(statusOf(error) ?? 0);
