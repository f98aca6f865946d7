import {
  type Delete,
  DeleteObjectsCommand,
  GetBucketVersioningCommand,
  ListObjectVersionsCommand,
  type ListObjectVersionsOutput,
  type ObjectIdentifier,
} from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { type Bucket, md5Of } from './client';
import { type Failure, failureOf, isRefusal } from './failure';

const MAX_OBJECTS_PER_DELETE = 1000;
const LISTINGS_AT_ONCE = 16;
/** Garage reports a key that it never had as an error, where AWS reports it as deleted. */
const ALREADY_GONE = ['NoSuchKey', 'NoSuchVersion'];

/** The keys of which something may be left, each with the reason. */
export type Kept = Map<string | undefined, Failure>;

/** Some stores demand Content-MD5, and some refuse the CRC32 that the SDK sends in its place. */
function deleteCommand(Bucket: string, Delete: Delete): DeleteObjectsCommand {
  const command = new DeleteObjectsCommand({ Bucket, Delete });
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers, body } = args.request as { headers: Record<string, string>; body: string };
      delete headers['x-amz-checksum-crc32'];
      delete headers['x-amz-sdk-checksum-algorithm'];
      headers['content-md5'] = md5Of(body);
      return next(args);
    },
    { step: 'build', priority: 'low' },
  );
  return command;
}

/** Removes every version of a key. It does not count as erased while a delete marker hides one. */
export class Eraser {
  /** Once true, it stays so: a bucket whose versioning is suspended still has its old versions. */
  private keepsVersions = false;
  private refusesToSay = false;

  constructor(private readonly bucket: Bucket) {}

  async erase(keys: string[]): Promise<Kept> {
    const kept: Kept = new Map();
    if (keys.length === 0) return kept;
    await this.askAboutVersioning();
    const versioned = this.keepsVersions ? keys : await this.removeCurrent(keys, kept);

    const versions = await pLimit(LISTINGS_AT_ONCE).map(versioned, (key) =>
      this.versionsOf(key).catch((error: unknown) => {
        kept.set(key, failureOf(error));
        return [];
      }),
    );
    await this.remove(versions.flat(), kept);
    return kept;
  }

  /** Some stores do not have this call, and some tokens may not make it. */
  private async askAboutVersioning(): Promise<void> {
    if (this.refusesToSay) return;
    const { s3, Bucket } = this.bucket;
    try {
      const { Status } = await s3.send(new GetBucketVersioningCommand({ Bucket }));
      if (Status === 'Enabled' || Status === 'Suspended') this.keepsVersions = true;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.refusesToSay = true;
    }
  }

  /**
   * Returns the keys that may have versions left: all of them, if the store made any delete marker.
   * A version id in the reply shows nothing, since Garage gives one and keeps no versions.
   */
  private async removeCurrent(keys: string[], kept: Kept): Promise<string[]> {
    const objects = keys.map((Key) => ({ Key }));
    const deleted = await this.remove(objects, kept);
    if (!deleted.some(({ DeleteMarker }) => DeleteMarker)) return [];
    this.keepsVersions = true;
    return keys;
  }

  private async remove(objects: ObjectIdentifier[], kept: Kept) {
    const { s3, Bucket } = this.bucket;
    // Only the full reply shows delete markers.
    const Quiet = !this.refusesToSay;
    const deleted = [];
    for (let at = 0; at < objects.length; at += MAX_OBJECTS_PER_DELETE) {
      const batch = objects.slice(at, at + MAX_OBJECTS_PER_DELETE);
      try {
        const {
          Deleted = [],
          Errors = [],
          $metadata,
        } = await s3.send(deleteCommand(Bucket, { Objects: batch, Quiet }));
        deleted.push(...Deleted);
        // The reply is a 200 even when some were refused.
        for (const { Key, Code: name = 'Error', Message } of Errors) {
          if (ALREADY_GONE.includes(name)) continue;
          const details = { name, $metadata, operation: 'DeleteObjects' };
          const failure = Object.assign(new Error(Message), details);
          // One that names no key could be about any.
          for (const object of Key ? [{ Key }] : batch) kept.set(object.Key, failure);
        }
      } catch (error) {
        // If the bucket is missing or down, the caller and its breaker must hear of it.
        if (at === 0 && !isRefusal(error)) throw error;
        for (const { Key } of batch) kept.set(Key, failureOf(error));
      }
    }
    return deleted;
  }

  private async versionsOf(key: string): Promise<ObjectIdentifier[]> {
    const { s3, Bucket } = this.bucket;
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
}
