import { Readable } from 'node:stream';
import {
  CopyObjectCommand,
  GetObjectCommand,
  paginateListObjectsV2,
  PutObjectCommand,
} from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { HOUR, SECOND } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';
import { collected, through } from '../../async/byte-streams';
import type { S3Config } from '../../config/stack-config';
import type { Logger } from '../../log/log';
import { maskIds } from '../../log/log-safety';
import { BODY_KEY, type BlobStore, type ByteRange, type StoredBlob } from '../blob-store';
import { type Bucket, md5Of, nullIfNoSuchKey, s3Client, stalled } from './client';
import { Eraser } from './erase';
import { isNotImplemented } from './failure';
import { FirstAttempts, INNERMOST, replaying } from './first-attempt';
import { remedyFor } from './remedy';

const INSTALLATION_KEY = 'installation-id';
/** A large transfer is given the time that it would take at this rate, on top of the usual limit. */
const SLOWEST_BYTES_PER_MS = MIB / SECOND;
const COPY_TIMEOUT_FACTOR = 12;
/** From this size the SDK asks S3 before it sends a body, and its own cost no longer matters. */
const LARGE_PUT_BYTES = 2 * MIB;

/** The SDK's own limit ends with the headers. This one runs only while S3, not the reader, is slow. */
async function* unlessStalled(body: Readable, limitMs: number): AsyncIterable<Uint8Array> {
  const watch = () => setTimeout(() => body.destroy(stalled()), limitMs);
  let timer = watch();
  try {
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      clearTimeout(timer);
      yield chunk;
      timer = watch();
    }
  } finally {
    clearTimeout(timer);
  }
}

export class S3Store implements BlobStore {
  readonly bucket: Bucket;
  readonly eraser: Eraser;
  private readonly firstAttempts: FirstAttempts;
  private hasTags = true;

  constructor(
    private readonly config: S3Config,
    log: Logger,
  ) {
    this.bucket = { s3: s3Client(config), Bucket: config.bucket, log };
    this.eraser = new Eraser(this.bucket);
    this.firstAttempts = new FirstAttempts(this.bucket);
  }

  async put(key: string, body: Uint8Array): Promise<void> {
    const [md5, replyMs] = [md5Of(body), this.timeFor(body.length)];
    const headers = this.headersOfPut(body.length, md5);
    const limits = { replyMs, stallMs: this.config.timeoutMs };
    const first =
      body.length < LARGE_PUT_BYTES
        ? await this.firstAttempts.make({ method: 'PUT', key, headers, body }, limits)
        : {};
    if (first.body) return;

    // A directory bucket takes no MD5. The signature covers the body there too.
    const ContentMD5 = this.config.bucket.endsWith('--x-s3') ? undefined : md5;
    const command = new PutObjectCommand({ ...this.writing(key), Body: body, ContentMD5 });
    command.middlewareStack.add(replaying(first.failure), INNERMOST);
    await this.bucket.s3.send(command, { requestTimeout: replyMs });
  }

  async get(key: string): Promise<Uint8Array | null> {
    const { timeoutMs } = this.config;
    const limits = { replyMs: timeoutMs, stallMs: timeoutMs };
    const first = await this.firstAttempts.make({ method: 'GET', key }, limits);
    if (first.body) return first.body;

    const command = new GetObjectCommand({ Bucket: this.bucket.Bucket, Key: key });
    command.middlewareStack.add(replaying(first.failure), INNERMOST);
    const object = await this.download(command);
    return object && collected(object.stream);
  }

  async stage(
    key: string,
    size: number,
    chunks: AsyncIterable<Uint8Array>,
    signal?: AbortSignal,
  ): Promise<void> {
    const Body = Readable.from(chunks, { objectMode: false });
    // The SDK does not watch its source, and would wait for bytes that will never come.
    const sourceFailed = new AbortController();
    Body.on('error', (error) => sourceFailed.abort(error));
    signal?.addEventListener('abort', () => sourceFailed.abort(signal.reason));
    const command = new PutObjectCommand({ ...this.writing(key), Body, ContentLength: size });
    try {
      await this.bucket.s3.send(command, {
        abortSignal: sourceFailed.signal,
        requestTimeout: 2 * HOUR,
      });
    } catch (error) {
      throw sourceFailed.signal.reason ?? error;
    } finally {
      Body.destroy();
    }
  }

  /** It names no KMS key, since the client would then have to send that as a header. */
  async presignStaging(Key: string, size: number, lifeMs: number): Promise<string | null> {
    if (!this.config.directUploads) return null;
    const { s3, Bucket } = this.bucket;
    return getSignedUrl(s3, new PutObjectCommand({ Bucket, Key, ContentLength: size }), {
      // The SDK corrects its own calls for a clock that is wrong, but not these.
      signingDate: new Date(Date.now() + s3.config.systemClockOffset),
      expiresIn: Math.floor(lifeMs / SECOND),
      signableHeaders: new Set(['content-length']),
    });
  }

  /** A store that has no tags, such as R2, refuses to replace them, and has none to copy either. */
  async copy(from: string, to: string): Promise<boolean> {
    if (!this.hasTags) return this.copyObject(from, to);
    try {
      return await this.copyObject(from, to, 'REPLACE');
    } catch (error) {
      if (!isNotImplemented(error)) throw error;
      const copied = await this.copyObject(from, to);
      if (copied) this.hasTags = false;
      return copied;
    }
  }

  open(Key: string, range?: ByteRange) {
    const Range = range && `bytes=${range.start}-${range.end}`;
    return this.download(new GetObjectCommand({ Bucket: this.bucket.Bucket, Key, Range }));
  }

  async delete(keys: string[]): Promise<string[]> {
    const kept = await this.eraser.erase(keys);
    const [error] = kept.values();
    if (error) {
      const remedy = maskIds(remedyFor(error, this.config));
      this.bucket.log.error({ error, bodies: kept.size, remedy }, 'A body could not be deleted');
    }
    return keys.filter((key) => !kept.has(key));
  }

  async keysStartingWith(start: string): Promise<string[]> {
    const keys = [];
    for await (const { key } of this.list(undefined, start)) keys.push(key);
    return keys;
  }

  async *list(pageSize?: number, Prefix?: string): AsyncIterable<StoredBlob> {
    const { s3: client, Bucket } = this.bucket;
    for await (const page of paginateListObjectsV2({ client, pageSize }, { Bucket, Prefix })) {
      for (const { Key: key, LastModified: writtenAt } of page.Contents ?? []) {
        if (key && writtenAt && BODY_KEY.test(key)) yield { key, writtenAt };
      }
    }
  }

  async readInstallationId(): Promise<string | null> {
    const bytes = await this.get(INSTALLATION_KEY);
    return bytes && new TextDecoder().decode(bytes).trim();
  }

  writeInstallationId(id: string): Promise<void> {
    return this.put(INSTALLATION_KEY, Buffer.from(`${id}\n`));
  }

  /** Whoever staged it chose its headers and tags, and lifecycle rules can act on tags. */
  private async copyObject(from: string, to: string, TaggingDirective?: 'REPLACE') {
    const { s3, Bucket } = this.bucket;
    const command = new CopyObjectCommand({
      ...this.writing(to),
      CopySource: `${Bucket}/${from}`,
      MetadataDirective: 'REPLACE',
      TaggingDirective,
    });
    const requestTimeout = COPY_TIMEOUT_FACTOR * this.config.timeoutMs;
    return (await s3.send(command, { requestTimeout }).catch(nullIfNoSuchKey)) !== null;
  }

  private async download(command: GetObjectCommand) {
    const object = await this.bucket.s3.send(command).catch(nullIfNoSuchKey);
    if (!object) return null;
    if (!(object.Body instanceof Readable)) throw new Error('S3 sent no body.');
    const size = Number(object.ContentRange?.split('/')[1] ?? object.ContentLength);
    const body = object.Body as Readable;
    return { size, stream: through(body, () => unlessStalled(body, this.config.timeoutMs)) };
  }

  private writing(Key: string) {
    const { bucket: Bucket, kmsKeyId: SSEKMSKeyId } = this.config;
    const encryption = {
      ServerSideEncryption: 'aws:kms',
      SSEKMSKeyId,
      BucketKeyEnabled: true,
    } as const;
    return { Bucket, Key, ...(SSEKMSKeyId && encryption) };
  }

  /** The same headers that the SDK sends for a PutObject. */
  private headersOfPut(size: number, md5: string): Record<string, string> {
    const { kmsKeyId } = this.config;
    return {
      'Content-Type': 'application/octet-stream',
      'Content-Length': `${size}`,
      'Content-MD5': md5,
      ...(kmsKeyId && {
        'X-Amz-Server-Side-Encryption': 'aws:kms',
        'X-Amz-Server-Side-Encryption-Aws-Kms-Key-Id': kmsKeyId,
        'X-Amz-Server-Side-Encryption-Bucket-Key-Enabled': 'true',
      }),
    };
  }

  private timeFor(bytes: number): number {
    return this.config.timeoutMs + Math.ceil(bytes / SLOWEST_BYTES_PER_MS);
  }
}
