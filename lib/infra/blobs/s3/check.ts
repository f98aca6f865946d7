// The bucket's part of `pastewell check`: each call that the site makes, on a few bytes of its own.
import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { GetObjectCommand, HeadObjectCommand } from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import { MINUTE } from '@/lib/shared/units/duration';
import type { S3Config } from '../../config/stack-config';
import type { Logger } from '../../log/log';
import { CHECK_KEYS } from '../blob-store';
import { checkDirectUpload, checkUnsigned, type Findings } from './check-browser';
import { isRefusal } from './failure';
import { remedyFor, settingOf } from './remedy';
import { S3Store } from './s3-store';

const BODY = Buffer.from('Written by pastewell check. It is safe to delete.\n');
const RANGE = { start: 11, end: 19 };

const newKey = () => CHECK_KEYS + randomBytes(8).toString('hex');

class BucketCheck {
  readonly findings: Findings = { problems: [], warnings: [] };
  /** Noted before each write, since one that fails may still have been stored. */
  private readonly written: string[] = [];

  constructor(
    private readonly store: S3Store,
    private readonly config: S3Config,
  ) {}

  /** False if the step failed. */
  async attempt(step: () => Promise<unknown>): Promise<boolean> {
    try {
      await step();
      return true;
    } catch (error) {
      this.problem(remedyFor(error, this.config));
      return false;
    }
  }

  /** A missing key must give 404. Without s3:ListBucket, AWS gives 403. */
  async read(): Promise<void> {
    await this.store.readInstallationId();
    this.expect((await this.store.get(newKey())) === null, 'has an object that was never written');
  }

  async write(siteUrl: string): Promise<void> {
    const { store } = this;
    const key = this.keyToWrite();
    try {
      await store.put(key, BODY);
    } catch (error) {
      if (isRefusal(error)) this.written.pop();
      throw error;
    }
    await this.attempt(() => this.readBack(key));
    await this.attempt(async () => {
      const listed = await store.keysStartingWith(key);
      this.expect(listed.includes(key), 'does not list an object that was just written');
    });
    await this.attempt(() => this.upload(siteUrl));
    await this.attempt(async () => {
      const { s3, Bucket } = store.bucket;
      const url = new URL(await getSignedUrl(s3, new GetObjectCommand({ Bucket, Key: key })));
      url.search = '';
      await checkUnsigned(this.config, url, this.findings);
    });
  }

  async erase(): Promise<void> {
    const { store, written } = this;
    if (written.length === 0) return;
    // The site also erases keys that were never written, such as an abandoned upload's.
    const [failure] = (await store.eraser.erase([...written, newKey()])).values();
    if (failure) throw failure;
    for (const key of written)
      this.expect((await store.get(key)) === null, 'still has an object that it said was deleted');
  }

  private async readBack(Key: string): Promise<void> {
    await this.expectBody(Key);
    const part = await this.store.open(Key, RANGE);
    const bytes = part && (await buffer(part.stream));
    this.expect(
      part?.size === BODY.length && bytes?.equals(BODY.subarray(RANGE.start, RANGE.end + 1)),
      'gives the wrong bytes for a range',
    );

    if (!this.config.kmsKeyId) return;
    const { s3, Bucket } = this.store.bucket;
    const { ServerSideEncryption } = await s3.send(new HeadObjectCommand({ Bucket, Key }));
    if (ServerSideEncryption !== 'aws:kms') {
      this.problem(
        `The store ignores ${settingOf(this.config, 'KMS_KEY_ID')}, so bodies are not encrypted with that key. Unset it, or use a store that has SSE-KMS.`,
      );
    }
  }

  private async upload(siteUrl: string): Promise<void> {
    const { store, config, findings } = this;
    let staged = this.keyToWrite();
    await store.stage(staged, BODY.length, Readable.from([BODY]));

    const direct = this.keyToWrite();
    const uploadUrl = await store.presignStaging(direct, BODY.length, 15 * MINUTE);
    if (
      uploadUrl &&
      (await checkDirectUpload(config, { uploadUrl, siteUrl, body: BODY }, findings))
    )
      staged = direct;

    const copy = this.keyToWrite();
    await store.copy(staged, copy);
    await this.expectBody(copy);
  }

  private keyToWrite(): string {
    const key = newKey();
    this.written.push(key);
    return key;
  }

  private async expectBody(key: string): Promise<void> {
    const bytes = await this.store.get(key);
    this.expect(bytes && BODY.equals(bytes), 'does not give back what was just written');
  }

  private expect(holds: boolean | null | undefined, otherwise: string): void {
    if (holds) return;
    this.problem(
      `The bucket ${this.config.bucket} ${otherwise}. Check that ${settingOf(this.config, 'ENDPOINT')} is the S3 API itself, with no cache in front of it.`,
    );
  }

  /** One cause often fails several steps. */
  private problem(message: string): void {
    if (!this.findings.problems.includes(message)) this.findings.problems.push(message);
  }
}

/** It does not throw, and removes what it wrote. With `readOnly` it writes nothing. */
export async function checkBucket(
  config: S3Config,
  siteUrl: string,
  log: Logger,
  { readOnly = false } = {},
): Promise<Findings> {
  const store = new S3Store(config, log);
  const check = new BucketCheck(store, config);
  if ((await check.attempt(() => check.read())) && !readOnly) {
    await check.attempt(() => check.write(siteUrl));
    await check.attempt(() => check.erase());
  }
  store.bucket.s3.destroy();
  return check.findings;
}
