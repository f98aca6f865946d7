import fs from 'node:fs';
import { CreateBucketCommand, ListBucketsCommand, S3Client } from '@aws-sdk/client-s3';
import { Daemon, freePort } from './daemon.mjs';

const credentials = { accessKeyId: 'pastewell', secretAccessKey: 'only-for-loopback' };
export const KMS_KEY_ID = 'pastewell-key';

/** MinIO has no CORS rules for a bucket, only a list of origins for the whole server. */
export async function startMinio(folder, { corsOrigin = '*' } = {}) {
  fs.mkdirSync(folder, { recursive: true });
  const [port, consolePort] = [await freePort(), await freePort()];
  const endpoint = `http://127.0.0.1:${port}`;
  const s3 = new S3Client({
    endpoint,
    credentials,
    region: 'us-east-1',
    forcePathStyle: true,
    maxAttempts: 1,
  });
  const addresses = [
    '--address',
    `127.0.0.1:${port}`,
    '--console-address',
    `127.0.0.1:${consolePort}`,
  ];
  const env = {
    HOME: folder,
    MINIO_ROOT_USER: credentials.accessKeyId,
    MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    MINIO_KMS_SECRET_KEY: `${KMS_KEY_ID}:${Buffer.alloc(32, 1).toString('base64')}`,
    MINIO_API_CORS_ALLOW_ORIGIN: corsOrigin,
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
  };
  const daemon = await new Daemon({
    program: 'minio',
    args: ['server', `${folder}/data`, '--quiet', ...addresses],
    options: { env },
    isReady: () => s3.send(new ListBucketsCommand()),
  }).start();

  /** Returns the settings with which the app uses it. */
  async function createBucket(Bucket, options = {}) {
    await s3.send(new CreateBucketCommand({ Bucket, ...options })).catch((error) => {
      if (error.name !== 'BucketAlreadyOwnedByYou') throw error;
    });
    return {
      S3_BUCKET: Bucket,
      S3_ENDPOINT: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    };
  }
  return Object.assign(daemon, { port, s3, createBucket });
}
