import {
  DeleteObjectsCommand,
  GetBucketVersioningCommand,
  ListObjectVersionsCommand,
  type ListObjectVersionsOutput,
  type ObjectIdentifier,
} from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import type { Bucket } from './client';

const MAX_OBJECTS_PER_DELETE = 1000;
const LISTINGS_AT_ONCE = 16;

/** A bucket whose versioning is suspended still has its old versions. */
async function keepsVersions({ s3, Bucket }: Bucket): Promise<boolean> {
  try {
    return Boolean((await s3.send(new GetBucketVersioningCommand({ Bucket }))).Status);
  } catch (error) {
    if (error instanceof Error && error.name === 'NotImplemented') return false;
    throw error;
  }
}

async function versionsOf({ s3, Bucket }: Bucket, key: string): Promise<ObjectIdentifier[]> {
  const found: ObjectIdentifier[] = [];
  let page: ListObjectVersionsOutput = {};
  do {
    const { NextKeyMarker: KeyMarker, NextVersionIdMarker: VersionIdMarker } = page;
    page = await s3.send(
      new ListObjectVersionsCommand({ Bucket, Prefix: key, KeyMarker, VersionIdMarker }),
    );
    for (const { Key, VersionId } of [...(page.Versions ?? []), ...(page.DeleteMarkers ?? [])]) {
      if (Key === key) found.push({ Key, VersionId });
    }
  } while (page.IsTruncated);
  return found;
}

/** Removes every version of these keys, and returns the keys of which nothing is left. */
export async function eraseKeys(bucket: Bucket, keys: string[]): Promise<string[]> {
  const { s3, Bucket, log } = bucket;
  if (keys.length === 0) return [];
  const kept = new Set<string | undefined>();
  let firstError: unknown;
  function failed(error: unknown, ...failedKeys: (string | undefined)[]): never[] {
    firstError ??= error;
    for (const key of failedKeys) kept.add(key);
    return [];
  }

  const listVersions = (key: string) =>
    versionsOf(bucket, key).catch((error) => failed(error, key));
  const objects: ObjectIdentifier[] = (await keepsVersions(bucket))
    ? (await pLimit(LISTINGS_AT_ONCE).map(keys, listVersions)).flat()
    : keys.map((Key) => ({ Key }));

  for (let at = 0; at < objects.length; at += MAX_OBJECTS_PER_DELETE) {
    const Objects = objects.slice(at, at + MAX_OBJECTS_PER_DELETE);
    try {
      const reply = await s3.send(
        new DeleteObjectsCommand({ Bucket, Delete: { Objects, Quiet: true } }),
      );
      // The reply is a 200 even when some were refused.
      for (const { Key, Code, Message } of reply.Errors ?? []) {
        failed(new Error(`${Code}: ${Message}`), Key);
      }
    } catch (error) {
      failed(error, ...Objects.map(({ Key }) => Key));
    }
  }

  if (kept.size > 0)
    log.error({ error: firstError, bodies: kept.size }, 'A body could not be deleted');
  return keys.filter((key) => !kept.has(key));
}
